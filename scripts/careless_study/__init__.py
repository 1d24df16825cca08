"""How right the app stays for a table that taps late."""
