"""A camera over the dice. It runs in a process of its own, the only one that imports OpenCV."""
