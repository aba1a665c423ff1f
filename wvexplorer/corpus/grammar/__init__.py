"""What parts of speech and dependencies say about a corpus."""
