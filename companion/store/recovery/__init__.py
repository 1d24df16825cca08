"""Finding damage in the two copies of the games, and mending it."""
