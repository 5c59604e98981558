"""Aligning the words of two texts."""
