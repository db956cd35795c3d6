"""The document model behind every page, on screen or exported."""
