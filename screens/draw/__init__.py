"""Drawing styled text, pages and charts in characters."""
