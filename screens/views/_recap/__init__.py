"""The parts of the Recap screen that add the GM's words."""
