"""Everyday wording for what a table adds of its own: trackers, house rules and ties."""
