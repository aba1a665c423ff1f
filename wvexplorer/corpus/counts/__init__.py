"""Count matrices."""
