"""Edits the text of the settings file so that its comments survive."""

import threading
from collections.abc import Iterator, Mapping, MutableMapping
from contextlib import suppress
from difflib import SequenceMatcher
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from companion.settings.check import as_tree, plain_key
from companion.settings.toml import parse

SAVING = threading.Lock()


def edited(text: str, key: str, value: object) -> str | None:
    """The text with this one change and no other, or None if its layout does not allow that."""
    before = dict(parse(text)[0])
    wanted = before | {key: list(value) if isinstance(value, tuple) else value}
    if value is None:
        del wanted[key]
        if wanted == before:
            return text
    for draft in _drafts(text, key, value):
        given, broken = parse(draft)
        if not broken and dict(given) == wanted:
            return draft
    return None


def _drafts(text: str, key: str, value: object) -> Iterator[str]:
    with suppress(TOMLKitError, ValueError):
        document = tomlkit.parse(text)
        _set(document, key, value)
        yield _with_comments_kept(text, tomlkit.dumps(document))
    if value is not None:  # tomlkit can misplace a new table among dotted keys; one more of those is safe
        yield tomlkit.dumps({"KEY": _item(value)}).replace("KEY", key, 1) + text


def _with_comments_kept(before: str, after: str) -> str:
    """A line whose comment has gone with its value stays, commented out."""
    old, new, lines = before.split("\n"), after.split("\n"), []
    for _kind, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        lines += [
            f"# {line}" for line in old[start:end] if "#" in line and line[line.index("#") :] not in after
        ]
        lines += new[new_start:new_end]
    return "\n".join(lines)


def _set(table: MutableMapping[str, Any], key: str, value: object) -> None:
    first, _dot, rest = key.partition(".")
    name = next((typed for typed in table if plain_key(typed) == first), first)
    if rest and isinstance(table.get(name), Mapping):
        _set(table[name], rest, value)
    elif value is not None:
        table[name] = as_tree({key: _item(value)})[first]
    elif not rest:
        table.pop(name, None)


def _item(value: object) -> object:
    if isinstance(value, str) and "\\" in value and "'" not in value and value.isprintable():
        return tomlkit.string(value, literal=True)  # a pattern reads better without doubled backslashes
    return value
