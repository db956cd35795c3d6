"""How the war game looks."""
