"""How a syndicate campaign reads on the page."""
