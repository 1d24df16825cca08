"""Finding, renaming, merging and removing regulars, and taking that back. No game's record is rewritten."""

import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import count
from typing import Any, Literal

from msgspec.structs import replace

from companion.errors import UserError
from companion.i18n import _
from companion.rules.events import MAX_NAME
from companion.store.shelf import Regular, RegularChange, Shelf

FIRST_REVISION = 2  # 0 is a regular who was never changed, and 1 a change from a shelf of format 1


@lru_cache(maxsize=1000)
def name_key(name: str) -> str:
    """The name without its letter case, spacing and coding of accents. Names with one key are one name."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def numbered_names(name: str) -> Iterator[str]:
    """The names to try in turn when this one is taken: "Jan (2)", "Jan (3)" and so on."""
    return (f"{name[: MAX_NAME - 6]} ({number})" for number in count(2))


def after_merges(shelf: Shelf, regular_id: str) -> Regular:
    """The regular under whom this one's games count."""
    regular = shelf.regulars[regular_id]
    while regular.merged_into:
        regular = shelf.regulars[regular.merged_into]
    return regular


def listed_as(shelf: Shelf, name: str) -> Regular | None:
    """The regular who has this name today."""
    key = name_key(name)
    return next((one for one in shelf.regulars.values() if one.is_listed and name_key(one.name) == key), None)


def game_together(shelf: Shelf, one_id: str, other_id: str) -> int | None:
    """A game in which both played, if there is one."""
    ones, others = _with_those_merged(shelf, one_id), _with_those_merged(shelf, other_id)
    for game, links in shelf.seats.items():
        seated = [link.regular for link in links]
        if not (ones.isdisjoint(seated) or others.isdisjoint(seated)):
            return game
    return None


def with_regular(shelf: Shelf, regular: Regular) -> Shelf:
    return replace(shelf, regulars=shelf.regulars | {regular.id: regular})


def renamed(shelf: Shelf, regular_id: str, name: str) -> Shelf:
    """Give a regular this name or, if another has it, merge them into that one. Raises UserError."""
    regular, other = after_merges(shelf, regular_id), listed_as(shelf, name)
    if other and other is not regular:
        return merged(shelf, regular.id, other.id)
    return shelf if name == regular.name else _changed(shelf, regular, "renamed", name=name)


def merged(shelf: Shelf, regular_id: str, into_id: str) -> Shelf:
    """Count one regular's games as another's. Raises UserError if the two have played each other."""
    regular, into = after_merges(shelf, regular_id), after_merges(shelf, into_id)
    if regular is into:
        return shelf
    if game := game_together(shelf, regular.id, into.id):
        message = _("{one} and {other} both played in game {game}, so they cannot be one person.")
        raise UserError(message.format(one=regular.name, other=into.name, game=game))
    return _changed(shelf, regular, "merged", merged_into=into.id)


def removed(shelf: Shelf, regular_id: str) -> Shelf:
    """Take a regular off the list. A later game under their name makes a new one."""
    regular = after_merges(shelf, regular_id)
    return shelf if regular.is_removed else _changed(shelf, regular, "removed", is_removed=True)


def last_changes(shelf: Shelf) -> list[Regular]:
    """The regulars whose last change can be taken back, the latest first."""
    changed = [regular for regular in shelf.regulars.values() if regular.history]
    return sorted(changed, key=lambda regular: regular.history[-1].order, reverse=True)


def taken_back(shelf: Shelf, regular_id: str, change: RegularChange) -> Shelf:
    """Undo a regular's last change, if it is still this one. Raises UserError if their name is taken."""
    regular = shelf.regulars[regular_id]
    if regular.history[-1:] != (change,):
        return shelf
    namesake = listed_as(shelf, change.name_before)
    as_before = replace(
        regular,
        name=change.name_before,
        merged_into=None,
        is_removed=False,
        history=regular.history[:-1],
        revision=_next_revision(shelf),
    )
    shelf = with_regular(shelf, as_before)
    if not namesake or namesake is regular:
        return shelf
    if change.kind == "removed":  # they have played again since, as a new regular
        return merged(shelf, namesake.id, regular.id)
    raise UserError(_("Another regular is called {name} now. Rename them first.").format(name=namesake.name))


def called_again(shelf: Shelf, regular_id: str, name: str) -> Shelf:
    """Make this the regular's name, by taking a change back if that does it. Raises UserError."""
    regular = shelf.regulars[regular_id]
    while True:
        if regular.history and name_key(regular.history[-1].name_before) == name_key(name):
            return taken_back(shelf, regular.id, regular.history[-1])
        if not regular.merged_into:
            return renamed(shelf, regular.id, name)
        regular = shelf.regulars[regular.merged_into]


def _changed(
    shelf: Shelf, regular: Regular, kind: Literal["renamed", "merged", "removed"], **fields: Any
) -> Shelf:
    revision = _next_revision(shelf)
    history = (*regular.history, RegularChange(kind, regular.name, revision))
    return with_regular(shelf, replace(regular, history=history, revision=revision, **fields))


def _next_revision(shelf: Shelf) -> int:
    return max([FIRST_REVISION, *(regular.revision + 1 for regular in shelf.regulars.values())])


def _with_those_merged(shelf: Shelf, regular_id: str) -> set[str]:
    regular = after_merges(shelf, regular_id)
    return {other for other in shelf.regulars if after_merges(shelf, other) is regular}
