"""The whole companion, able to run with no screen."""

__version__ = "0.1.0"
