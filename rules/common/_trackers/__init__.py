"""The lines that declare, move and change the table's own counters, countdowns and conditions."""
