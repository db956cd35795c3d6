"""How the syndicate game looks."""
