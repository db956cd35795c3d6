"""The base classes of the apps, their screens and their dialogs."""
