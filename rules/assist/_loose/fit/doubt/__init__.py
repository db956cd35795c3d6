"""Reasons to offer a fit, and not to record it."""
