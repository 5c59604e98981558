"""Taking in another copy of a corpus: its documents, its runs and its reviewers' work."""
