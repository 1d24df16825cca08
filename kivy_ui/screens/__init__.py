"""Each screen is a function that fills a scene from a view and a place."""
