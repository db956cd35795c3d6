"""The syndicate's lines, with one file for each part of play."""
