"""Turns what the drivers read into throws and presses."""
