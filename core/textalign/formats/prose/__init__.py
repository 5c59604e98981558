"""Plain text, and the conventions that are written in it."""
