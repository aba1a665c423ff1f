"""Setting a figure for print."""
