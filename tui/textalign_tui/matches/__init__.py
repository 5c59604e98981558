"""Scanning for shared passages, and reading and judging what was found."""
