"""Thin wrappers for released names of `campaign` that the app no longer uses. `rules._released.aliases` lists them."""
