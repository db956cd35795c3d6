"""Reading a campaign, as the GM or as the players."""
