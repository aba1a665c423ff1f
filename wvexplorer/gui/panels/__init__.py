"""One module a panel, in a package for each topic. `gui/pages.py` says where each is shown."""
