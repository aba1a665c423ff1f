"""What every layer uses: errors, progress, options, tables, files."""
