"""One campaign's life, with no screen: the log, undo, corrections, backups, search, the library, recaps."""
