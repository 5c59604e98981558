"""Files that are read or written, one module a format."""
