"""Dating taps. Players act first, and tell the screen a roll or two later. `LateTaps.enter` is the way in."""
