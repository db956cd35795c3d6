"""The SQLite file: its log, and the caches made from it. No other folder runs SQL."""
