"""From the files that a user chose to a corpus."""
