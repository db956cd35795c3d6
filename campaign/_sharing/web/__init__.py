"""The web server. It runs in a process of its own, and reads the campaign only as the players may."""
