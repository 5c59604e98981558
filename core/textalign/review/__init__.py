"""Verdicts, corrections, undo and accuracy figures."""
