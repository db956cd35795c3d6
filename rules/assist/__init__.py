"""Help with a line that is half typed or nearly right."""
