"""A game's board, as the Table, the past and the players' screen all show it."""
