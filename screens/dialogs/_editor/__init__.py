"""The Markdown editor, and the ways into it."""
