"""The pages that every game has: recaps, dossiers, charts and the book."""
