"""Recaps with the GM's own changes laid over them."""
