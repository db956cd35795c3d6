"""How each game reads on the page. It is pure, like the rules."""
