"""The Word lists page."""
