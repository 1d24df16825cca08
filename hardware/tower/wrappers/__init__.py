"""What programs put around a roll: a time stamp, a log's prefix, or an object."""
