"""Tunes and speech."""
