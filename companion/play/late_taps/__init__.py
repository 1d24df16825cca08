"""When things really happened. Players act first, and tell the screen a roll or two later."""
