"""What a campaign is made of: its state, its events, and the patches between states."""
