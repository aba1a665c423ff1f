"""A drawing for each kind of figure."""
