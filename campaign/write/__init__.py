"""Recording lines and corrections in the log."""
