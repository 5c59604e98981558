"""Plots and networks."""
