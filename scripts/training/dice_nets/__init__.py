"""Trains the camera's two nets, on rendered dice alone."""
