"""The Matrices page."""
