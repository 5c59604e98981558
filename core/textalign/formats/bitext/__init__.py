"""Files of aligned pairs."""
