"""Any other war or crew: a game with no rules of play, for a table that brings its own."""
