"""Small questions, asked over whatever screen is showing."""
