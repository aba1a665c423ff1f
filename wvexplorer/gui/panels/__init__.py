"""One module a tab of a page. Panels never import each other."""
