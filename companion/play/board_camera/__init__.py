"""What a camera sees of the board, and what the game makes of it."""
