"""The menu, and what lies behind it."""
