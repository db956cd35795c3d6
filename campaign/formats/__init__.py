"""One writer for each format. A writer sees a document, and never a campaign."""
