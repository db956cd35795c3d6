"""Building a table's own trackers, house rules and presets."""
