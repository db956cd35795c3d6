"""The two apps, the GM's and the players' board, and the way between their screens."""
