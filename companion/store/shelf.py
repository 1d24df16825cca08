"""The shelf as it is stored. Each change gives a new one."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from companion.rules.events import MAX_HEXES, Land, Name, Seated

VERSION = 1
MOST_MAPS = 200

Lands = Annotated[tuple[Land, ...], Meta(max_length=MAX_HEXES)]
Degrees = Annotated[int, Meta(ge=0, lt=360, multiple_of=30)]


class SavedMap(Struct, frozen=True):
    name: Name
    lands: Lands
    degrees: Degrees = 0


class Sketch(Struct, frozen=True):
    """A map that is half entered."""

    game: int | None
    shape: Literal["base", "large", "free"]
    lands: Lands
    degrees: Degrees = 0
    is_numbering: bool = False  # its tokens are being entered one by one


class Shelf(Struct, frozen=True):
    # A name in a game is a regular's. These are the exceptions: for a game's number and a name in it,
    # the regular whom it now stands for, or "" for nobody.
    renamed: dict[int, dict[str, Name]] = {}
    kept: tuple[Seated, ...] = ()  # regulars who stay although a game of theirs was deleted
    maps: tuple[SavedMap, ...] = ()
    sketch: Sketch | None = None
    has_greeted: bool = False  # the first start's check has been shown
