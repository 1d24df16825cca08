"""From one picture to the board in it: its hexes, the robber and the buildings."""
