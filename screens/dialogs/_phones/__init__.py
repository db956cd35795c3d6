"""Sending something to the players' phones."""
