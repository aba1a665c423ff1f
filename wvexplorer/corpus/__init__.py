"""Texts as arrays: reading, tokenising, views and counts."""
