"""What is kept from game to game, beside the games: regulars and maps."""
