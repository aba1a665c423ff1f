"""One package a page, and in it one module a tab. Panels never import each other.

A page's `TABS` holds (key, title, "page.module:Class") for each tab.
"""
