"""Export jobs: from a campaign to a file, a folder or the clipboard."""
