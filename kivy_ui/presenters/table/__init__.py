"""What the table shows in play."""
