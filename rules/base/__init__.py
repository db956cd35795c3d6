"""Text, limits and refusals, which everything else builds on."""
