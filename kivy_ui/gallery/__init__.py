"""Pictures of every screen and prompt."""
