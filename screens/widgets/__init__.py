"""The few widgets that every screen is built from. They draw lines of styled text, so no string is ever markup."""
