"""How a war reads on the page."""
