"""The concordance, its counts, and repeated phrases."""
