"""Reading the words of a line: tokens, names, numbers and dates."""
