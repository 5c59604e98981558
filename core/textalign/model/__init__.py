"""Plain values that every layer shares: documents, rows, runs, verdicts and steps."""
