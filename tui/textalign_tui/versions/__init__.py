"""An original beside all its translations."""
