"""The full screens other than the Table."""
