"""Importing a campaign's old notes: `reading` reads them, `plan` says what each becomes, and `record` writes that."""
