"""What can happen in a war campaign."""
