"""Black Cadillacs, by Darcy Burgess."""
