"""Finding the shared passages among many texts."""
