"""The pages of the website and of the phones."""
