"""A line that holds several moves."""
