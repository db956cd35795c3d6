"""The few widgets that every screen is built from. They draw lines of Rich text, so no string is ever markup."""
