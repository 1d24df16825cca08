"""What players, tiles and things are called."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from companion.i18n import N_, _, language
from companion.rules.events import Colour, Land, Seated
from companion.rules.state import Player, State
from companion.rules.tiles import TILES

LONGEST_NAME = 12  # that can be typed for a player. An imported one may be longer.
COLOURS: dict[Colour, str] = {
    "red": N_("Red"),
    "blue": N_("Blue"),
    "white": N_("White"),
    "orange": N_("Orange"),
    "green": N_("Green"),
    "brown": N_("Brown"),
}
RESOURCES = {
    "lumber": N_("lumber"),
    "brick": N_("brick"),
    "wool": N_("wool"),
    "grain": N_("grain"),
    "ore": N_("ore"),
    "gold": N_("free pick"),
}
TERRAINS = {
    "forest": N_("Forest"),
    "hills": N_("Hills"),
    "pasture": N_("Pasture"),
    "fields": N_("Fields"),
    "mountains": N_("Mountains"),
    "gold": N_("Gold"),
    "desert": N_("Desert"),
    "sea": N_("Sea"),
}


@lru_cache(maxsize=64)  # the same names come in every sentence
def printable(text: str) -> str:
    """Text from a file, with nothing in it that a terminal would obey."""
    if text.isprintable():
        return text
    return "".join(letter if letter.isprintable() else " " for letter in text)


def player_name(player: Player | Seated) -> str:
    return printable(player.name).strip() or _(COLOURS[player.colour])


def seat_name(state: State, seat: int) -> str:
    return player_name(state.player(seat))


def with_points(names: Iterable[str], points: tuple[int, ...] | None) -> str:
    """The names in a list, each with its points if there are any."""
    if points:
        names = (f"{name} ({count})" for name, count in zip(names, points, strict=True))
    return ", ".join(names)


def helper_name(state: State, seat: int) -> str:
    return TILES[state.player(seat).tile].name


def tile_names(tiles: Iterable[str]) -> str:
    return ", ".join(TILES[tile].name for tile in tiles)


def cards(counts: Mapping[str, int]) -> str:
    return _cards(tuple(counts.items()), language())


@lru_cache(maxsize=256)
def _cards(counts: tuple[tuple[str, int], ...], _language: str) -> str:
    return ", ".join(
        _("{count} {resource}").format(count=count, resource=_(RESOURCES[resource]))
        for resource, count in counts
    )


def land_name(land: Land) -> str:
    return f"{_(TERRAINS[land.terrain])} {land.number or ''}".strip()
