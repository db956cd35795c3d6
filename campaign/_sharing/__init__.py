"""Sharing a campaign with the players' phones. See docs/phones.md."""
