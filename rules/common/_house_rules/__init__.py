"""The lines that make and change house rules, and the presets that carry them."""
