"""Sentence alignment: the rows of two translations."""
