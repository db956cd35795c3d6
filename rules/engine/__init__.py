"""What a game declares, and how a line is decided against it."""
