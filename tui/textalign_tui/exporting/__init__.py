"""Writing reviewed pairs to a file."""
