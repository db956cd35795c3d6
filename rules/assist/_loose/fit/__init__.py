"""Fitting a typed line to one move, and judging how well it fits."""
