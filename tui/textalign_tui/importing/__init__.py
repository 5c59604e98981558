"""Choosing files and importing them."""
