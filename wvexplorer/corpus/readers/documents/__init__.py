"""Formatted documents."""
