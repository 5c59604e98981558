"""The concordance of documents or of an alignment, and repeated phrases."""
