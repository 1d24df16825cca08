"""Saving maps by name."""

from itertools import chain

from msgspec.structs import replace

from companion.errors import UserError
from companion.i18n import _
from companion.rules.events import Land
from companion.store.regulars import name_key, numbered_names
from companion.store.shelf import MOST_MAPS, SavedMap, Shelf


def with_map(shelf: Shelf, saved: SavedMap) -> Shelf:
    """Add a map to the shelf. A name that is taken gets a number, so no map is ever replaced."""
    taken = {name_key(other.name): other for other in shelf.maps}
    names = chain([saved.name], numbered_names(saved.name))
    name = next(name for name in names if hexes_of(taken.get(name_key(name), saved)) == hexes_of(saved))
    if name_key(name) in taken:
        return shelf
    if len(shelf.maps) >= MOST_MAPS:
        raise UserError(_("At most {most} maps can be saved. Delete one first.").format(most=MOST_MAPS))
    return replace(shelf, maps=(replace(saved, name=name), *shelf.maps))


def without_map(shelf: Shelf, name: str) -> Shelf:
    return replace(shelf, maps=tuple(saved for saved in shelf.maps if saved.name != name))


def hexes_of(saved: SavedMap) -> frozenset[Land]:
    """What is on a map. Two with the same are one map, whatever their names."""
    return frozenset(saved.lands)
