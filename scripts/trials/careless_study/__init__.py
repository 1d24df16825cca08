"""Whether every true call takes the screen, for tables that tap in time, late, wrongly or not at all."""
