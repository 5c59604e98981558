"""Normalising, sentence splitting and tokenising."""
