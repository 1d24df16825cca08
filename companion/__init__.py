"""The whole companion, able to run with no screen."""

__version__ = "1.0.0"
