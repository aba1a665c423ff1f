"""From each topic's results to figures."""
