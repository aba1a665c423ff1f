"""Reading and writing text, tables and archives."""
