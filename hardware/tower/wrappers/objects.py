"""A roll in JSON, or in a dict as Python prints one."""

import json
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress

_A_AND_B = (
    ("die1", "die2"),
    ("dice1", "dice2"),
    ("d1", "d2"),
    ("diea", "dieb"),
    ("dicea", "diceb"),
    ("roll1", "roll2"),
)
_NAMES = {
    **{name: role for pair in _A_AND_B for name, role in zip(pair, "ab", strict=True)},
    **dict.fromkeys(("total", "sum"), "total"),
    **dict.fromkeys(("roll", "dice"), "number"),
    "die": "die",
    "seq": "seq",
}
_LISTS = ("roll", "dice", "rolls", "faces", "pips")
_LISTS_BESIDE_A_TOTAL = ("values", "result", "results")  # by themselves, these may be any sensor's
_VALUES = ("value", "face", "pips", "result", "number")
_THIRD_DIE = ("die3", "dice3", "d3", "diec", "dicec", "roll3")
_NOT_AT_REST = ("rolling", "tumbling", "shaking", "moving", "handling")
_OBJECT = re.compile(r"[a-zA-Z][\w/ -]{0,40}:? +(\{.*\})|(\{.*\})")  # perhaps after a topic, or a few words


def numbers_in(line: str) -> dict[str, object] | None:
    """By the names that `reading_of` knows. None if the line is no object, or tells of dice in motion."""
    found = _OBJECT.fullmatch(line)
    fields = dict(_flat(_parsed(found[1] or found[2]))) if found else {}
    if not fields or any(_is_in_motion(key, value) for key, value in fields.items()):
        return None
    if list(fields) == ["result"]:  # beside other keys, it may answer any request
        fields = {"roll": fields["result"]}
    numbers: dict[str, object] = {}
    has_total = "total" in fields or "sum" in fields
    for key, value in fields.items():
        is_dice = key in _LISTS or (has_total and key in _LISTS_BESIDE_A_TOTAL)
        if is_dice and isinstance(value, list | tuple) and len(value) == 2:
            numbers["a"], numbers["b"] = map(_face_of, value)
        elif key in _NAMES:
            numbers[_NAMES[key]] = value
        elif key in _THIRD_DIE or (is_dice and isinstance(value, list | tuple)):
            return {"a": None}
    if "red" in fields and "yellow" in fields and "green" not in fields:
        numbers = {"a": fields["red"], "b": fields["yellow"]} | numbers
    return _without_labels({name: _unquoted(value) for name, value in numbers.items()}, fields)


def _without_labels(numbers: dict[str, object], fields: dict[str, object]) -> dict[str, object]:
    """In `{"die": 1, "value": 5}` the 1 says which die. `{"dice": 2, "value": 5}` is left to Teach."""
    value = _value_among(fields)
    if value is None or numbers.keys() & {"a", "b", "total"}:
        return numbers
    if "die" in numbers:
        return numbers | {"die": value}
    return numbers if numbers.get("number") == value else {}


def _face_of(die: object) -> object:
    return _value_among(dict(_flat(die))) if isinstance(die, dict) else die


def _value_among(fields: dict[str, object]) -> int | None:
    values = (_unquoted(fields.get(key)) for key in _VALUES)
    return next((value for value in values if type(value) is int and 0 <= value <= 12), None)


def _parsed(text: str) -> object:
    import ast

    with suppress(ValueError, RecursionError):
        return json.loads(text)
    not_a_literal = ValueError, SyntaxError, TypeError, RecursionError, MemoryError
    with suppress(*not_a_literal), warnings.catch_warnings(action="ignore"):
        return ast.literal_eval(text)
    return None


def _flat(value: object) -> Iterator[tuple[str, object]]:
    """Only an envelope is opened. `{"heap": {"total": 8}}` is no roll."""
    for key, inner in value.items() if isinstance(value, dict) else ():
        name = re.sub(r"[_ -]", "", str(key).lower())
        if isinstance(inner, dict) and name in ("data", "payload", "result", "roll", "dice", "throw"):
            yield from _flat(inner)
        else:
            yield name, inner


def _is_in_motion(key: str, value: object) -> bool:
    return (key in _NOT_AT_REST and value is True) or (
        isinstance(value, str) and value.lower() in _NOT_AT_REST
    )


def _unquoted(value: object) -> object:
    return int(value) if isinstance(value, str) and re.fullmatch(r"[0-9]{1,9}", value) else value
