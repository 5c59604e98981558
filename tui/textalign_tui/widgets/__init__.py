"""Widgets that several features use. They import no feature."""
