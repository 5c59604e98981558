"""Networks, heat maps and path plots."""
