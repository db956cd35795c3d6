"""The live game."""
