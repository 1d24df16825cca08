"""Makes settings of a tree of values, keeping what is sound and naming what is not."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import msgspec

from companion.errors import UserError
from companion.i18n import _
from companion.settings.model import READERS, TABLES, Settings


class Fault(NamedTuple):
    key: str
    message: str


def plain_key(key: str) -> str:
    return key.strip().lower().replace("-", "_").replace(" ", "_")


def flatten(tree: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, object]]:
    """Each value under its dotted key. An unknown table stays whole, so that it is one fault."""
    for name, value in tree.items():
        key = prefix + plain_key(name)
        if key in TABLES and isinstance(value, Mapping):
            yield from flatten(value, f"{key}.")
        elif value is not None:
            yield key, value


def check(given: list[tuple[str, object]]) -> tuple[Settings, list[Fault]]:
    values: dict[str, object] = {}
    faults = []
    for key, value in given:
        try:
            values[key] = _read(key, value, values)
        except UserError as error:
            faults.append(Fault(key, str(error)))
    faults += _shared_pins(values)
    if len(sides := {"gpio.keypad.rows", "gpio.keypad.columns"} & dict(given).keys()) == 1:
        faults.append(Fault(sides.pop(), _("A keypad needs both rows and columns.")))
    if any(_concerns_pins(fault.key) for fault in faults):
        values = {key: value for key, value in values.items() if not key.startswith("gpio.")}
    return msgspec.convert(as_tree(values), Settings), faults


def _read(key: str, value: object, earlier: Mapping[str, object]) -> object:
    if key in earlier:
        raise UserError(_("{key} is set twice. Keep one.").format(key=key))
    if key in TABLES:
        raise UserError(_("{key} is a section. Write [{key}] on a line of its own.").format(key=key))
    if key not in READERS and (near := _nearest(key)):
        raise UserError(_("{key} is not a setting. Did you mean {near}?").format(key=_short(key), near=near))
    if key not in READERS:
        raise UserError(_("{key} is not a setting. Remove it.").format(key=_short(key)))
    try:
        return READERS[key](value)
    except UserError as remedy:
        message = _("{key} cannot be {value}. {remedy}")
        raise UserError(message.format(key=key, value=_short(_as_typed(value)), remedy=remedy)) from None


def _nearest(key: str) -> str | None:
    """The same name in another section, or else a like name, in this section if there is one."""
    from difflib import get_close_matches

    table, _dot, name = key[:80].rpartition(".")
    known = [(other.rpartition("."), other) for other in (*READERS, *sorted(TABLES))]
    anywhere = {parts[2]: other for parts, other in reversed(known)}
    here = {parts[2]: other for parts, other in known if parts[0] == table}
    if name in anywhere:
        return anywhere[name]
    for names in (here, anywhere):
        if close := get_close_matches(name, names, n=1):
            return names[close[0]]
    return None


def _concerns_pins(key: str) -> bool:
    return key.startswith("gpio") or (key not in READERS and (_nearest(key) or "").startswith("gpio"))


def _shared_pins(values: Mapping[str, object]) -> Iterator[Fault]:
    users: dict[object, str] = {}
    for key, value in values.items():
        if not key.startswith("gpio."):
            continue
        for pin in value if isinstance(value, tuple) else (value,):
            if pin in users:
                message = _("Pin {pin} is used twice, by {first} and {second}. Give each its own pin.")
                yield Fault(key, message.format(pin=pin, first=users[pin], second=key))
            users[pin] = key


def as_tree(values: Mapping[str, object]) -> dict[str, Any]:
    tree: dict[str, Any] = {}
    for key, value in values.items():
        *tables, name = key.split(".")
        branch = tree
        for table in tables:
            branch = branch.setdefault(table, {})
        branch[name] = value
    return tree


def _as_typed(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    try:
        return f'"{value}"' if isinstance(value, str) else str(value)
    except (ValueError, RecursionError):  # a number with thousands of digits, or tables without end
        return "…"


def _short(text: str) -> str:
    text = "".join(letter if letter.isprintable() else "?" for letter in text[:61])
    return text if len(text) <= 60 else f"{text[:59]}…"
