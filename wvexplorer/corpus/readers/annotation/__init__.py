"""Text with lemmas or tags."""
