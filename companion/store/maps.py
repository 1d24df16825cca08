"""Saving maps by name."""

from itertools import count

from msgspec.structs import replace

from companion.errors import UserError
from companion.i18n import _
from companion.rules.events import MAX_NAME
from companion.store.regulars import name_key
from companion.store.shelf import MOST_MAPS, SavedMap, Shelf


def with_map(shelf: Shelf, saved: SavedMap) -> Shelf:
    """Add a map to the shelf. A name that is taken gets a number, so no map is ever replaced."""
    taken = {name_key(other.name): other for other in shelf.maps}
    numbered = (
        f"{saved.name[: MAX_NAME - 6]} ({number})" if number > 1 else saved.name for number in count(1)
    )
    name = next(name for name in numbered if has_same_hexes(taken.get(name_key(name), saved), saved))
    if name_key(name) in taken:
        return shelf
    if len(shelf.maps) >= MOST_MAPS:
        raise UserError(_("At most {most} maps can be saved. Delete one first.").format(most=MOST_MAPS))
    return replace(shelf, maps=(replace(saved, name=name), *shelf.maps))


def without_map(shelf: Shelf, name: str) -> Shelf:
    return replace(shelf, maps=tuple(saved for saved in shelf.maps if saved.name != name))


def has_same_hexes(one: SavedMap, other: SavedMap) -> bool:
    return set(one.lands) == set(other.lands)
