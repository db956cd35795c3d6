"""Files and folders: where things are kept, and writing them safely."""
