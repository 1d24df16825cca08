"""Entering the board, and keeping it up to date."""
