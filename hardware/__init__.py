"""Drivers that know nothing of the game."""
