"""Screens for reading the campaign, and for putting it right."""
