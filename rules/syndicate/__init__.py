"""Beneath a High Pillow, by Jason A. Petrasko."""
