"""Aligning the sentences of two texts, and judging and correcting the rows."""
