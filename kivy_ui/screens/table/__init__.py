"""The table, and the screens that a turn leads to."""
