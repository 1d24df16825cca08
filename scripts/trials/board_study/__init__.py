"""Plays rendered games, and real sequences of photos, under the board's camera."""
