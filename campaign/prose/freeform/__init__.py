"""How a freeform campaign reads on the page."""
