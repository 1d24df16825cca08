"""What a check reports."""

from collections.abc import Iterator
from typing import Literal, NamedTuple


class Finding(NamedTuple):
    level: Literal["ok", "note", "fault"]  # a note is something missing that play does not need
    text: str  # a fault's text ends with its remedy


Findings = Iterator[Finding]


def ok(text: str) -> Finding:
    return Finding("ok", text)


def note(text: str) -> Finding:
    return Finding("note", text)


def fault(text: str) -> Finding:
    return Finding("fault", text)
