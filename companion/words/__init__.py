"""Facts of the game as words, in the language chosen when they are shown."""
