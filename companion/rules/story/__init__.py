"""The story of a game: the events that stand, in the order in which they happened, and telling it anew."""
