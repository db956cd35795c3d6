"""Thin wrappers for released names of `screens` that the app no longer uses. `rules._released.aliases` lists them."""
