"""Slow work that the screen asks for, done beside the game: `doctor`, and a USB stick."""
