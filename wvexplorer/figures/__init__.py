"""Plots, drawn once for both screen and file."""
