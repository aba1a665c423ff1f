"""The results set aside for a paper, with their methods and references."""
