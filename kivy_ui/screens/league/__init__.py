"""What outlasts a game: its recap, past games, the regulars and the statistics."""
