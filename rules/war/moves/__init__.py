"""The war's lines, with one file for each part of play."""
