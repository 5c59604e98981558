"""Collation: where several versions of one text agree, and where they differ."""
