"""The lines that every game shares."""
