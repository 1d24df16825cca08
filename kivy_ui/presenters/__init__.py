"""A snapshot in, plain data out: words, and choices that name a command or a screen."""
