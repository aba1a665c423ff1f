"""What surrounds the pages: the window, its menus and bars, and their commands."""
