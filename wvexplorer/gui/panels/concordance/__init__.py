"""The Concordance page."""
