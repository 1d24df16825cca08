"""What a check reports."""

from collections.abc import Iterator
from typing import Literal, NamedTuple


class Finding(NamedTuple):
    level: Literal["ok", "note", "fault"]  # a note is something missing that play does not need
    text: str  # a fault's text ends with its remedy
    plain: str = ""  # the same for the screen, with no path or command


Findings = Iterator[Finding]


def ok(text: str) -> Finding:
    return Finding("ok", text)


def note(text: str, plain: str = "") -> Finding:
    """With no `plain`, the text is plain itself."""
    return Finding("note", text, plain or text)


def fault(text: str, plain: str = "") -> Finding:
    """With no `plain`, the screen says what is lost by any fault of this check."""
    return Finding("fault", text, plain)


def plain_fault(text: str) -> Finding:
    return fault(text, text)
