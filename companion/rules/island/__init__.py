"""Hexes and corners, the maps made of them, and the mapping that holds a map."""
