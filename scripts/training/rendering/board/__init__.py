"""A board with its tokens and pieces, drawn from above as a camera at any slant would flatten it."""
