"""The word alignment of two texts."""
