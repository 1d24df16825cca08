"""A dice tower on a serial port: finding it, reading it, and making sense of its lines."""
