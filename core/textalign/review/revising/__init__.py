"""Changing a document's text, so that its runs and everyone's review follow."""
