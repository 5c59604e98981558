"""PDF with a text layer: from placed characters to runs, lines, columns and paragraphs."""
