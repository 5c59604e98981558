"""Documents with a layout: web pages, e-books, Word files and PDF."""
