"""How a war campaign reads on the page."""
