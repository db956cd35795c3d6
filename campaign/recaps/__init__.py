"""Recaps and exports: one document model, and a small writer for each format."""
