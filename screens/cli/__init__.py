"""The command line. Each command is a thin call into `campaign`."""
