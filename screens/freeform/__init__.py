"""How the freeform game looks."""
