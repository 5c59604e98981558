"""An original beside all its translations: aligning, reviewing and exporting them together."""
