"""Reading a line as people say it, by the words that each move declares."""
