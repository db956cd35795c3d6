"""The steps of making a PDF: cutting it into parts, laying them out, and joining them."""
