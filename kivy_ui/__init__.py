"""The touchscreen: a face for the companion."""
