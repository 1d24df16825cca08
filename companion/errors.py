"""The error that a person is meant to read."""


class UserError(Exception):
    """Refused input. The message names the cause and what would be right, in the user's language."""
