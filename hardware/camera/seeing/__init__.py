"""From one picture to the dice in it."""
