"""Writing a collation as a page or as a TEI critical apparatus."""
