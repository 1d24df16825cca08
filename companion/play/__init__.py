"""The running game. Commands go into `Session`, and snapshots come out."""
