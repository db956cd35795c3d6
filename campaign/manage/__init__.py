"""Whole campaigns: listing, renaming, restoring and salvaging them."""
