"""Checks an owner's regular expression before the reader depends on it."""

import re
import warnings
from collections.abc import Iterator
from re import _parser  # type: ignore[attr-defined]  # the only way to see a pattern's structure
from typing import Any, Literal

LONGEST = 500
_GROUPS = ({"a", "b"}, {"a", "b", "total"}, {"total"}, {"die"})
_MOST_WILDCARDS = 3


class BadPattern(ValueError):
    def __init__(self, code: Literal["syntax", "groups", "slow"], detail: str = "") -> None:
        super().__init__(code, detail)
        self.code = code
        self.detail = detail


def compile_pattern(text: str) -> re.Pattern[str]:
    if len(text) > LONGEST:
        raise BadPattern("slow")
    try:
        with warnings.catch_warnings(action="ignore"):
            pattern, tree = re.compile(text), _parser.parse(text)
    except (re.error, OverflowError, RecursionError, ValueError) as error:
        raise BadPattern("syntax", str(error)) from None
    if set(pattern.groupindex) & {"a", "b", "total", "die"} not in _GROUPS:
        raise BadPattern("groups")
    if _can_stall(tree):
        raise BadPattern("slow")
    return pattern


def _can_stall(tree: Any) -> bool:
    """A match holds the interpreter's lock, so one that backtracks without end would freeze the screen."""
    loops = [value[2] for name, value in _nodes(tree) if name.endswith("REPEAT") and value[1] > 3]
    nested = any(_offers_a_choice(name, value) for body in loops for name, value in _nodes(body))
    wildcards = sum(name == "ANY" for body in loops for name, _ in _nodes(body))
    return nested or wildcards > _MOST_WILDCARDS


def _offers_a_choice(name: str, value: Any) -> bool:
    return name == "BRANCH" or (name.endswith("REPEAT") and value[0] != value[1])


def _nodes(tree: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(tree, _parser.SubPattern):
        for operation, value in tree.data:
            yield str(operation), value
            yield from _nodes(value)
    elif isinstance(tree, tuple | list):
        for part in tree:
            yield from _nodes(part)
