"""All that a person sees: the app and the command line."""
