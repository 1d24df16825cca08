"""Telling of damage beside a command's output."""

import sys


def warn(message: str) -> None:
    if sys.stderr:  # with none, `print` would put the message into the output
        print(message, file=sys.stderr)
