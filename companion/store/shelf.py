"""The shelf, which holds what is kept beside the games: regulars and maps. Each change gives a new one."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from companion.rules.events import MAX_HEXES, Colour, Land, Name

VERSION = 2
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


class RegularChange(Struct, frozen=True):
    """Something that was done to a regular, and can be taken back."""

    kind: Literal["renamed", "merged", "removed"]
    name_before: Name
    order: int  # a later change has a greater one


class Regular(Struct, frozen=True, omit_defaults=True):
    """A person. One who is merged or removed stays on the shelf, so that this can be taken back."""

    id: str
    name: Name
    colour: Colour  # shown while they have no game
    merged_into: str | None = None
    is_removed: bool = False
    history: tuple[RegularChange, ...] = ()
    revision: int = 0  # goes up with every change and take-back. In a restore, the greater one wins.
    other_ids: tuple[str, ...] = ()  # that other machines gave the same person
    first_game: int | None = None  # in which the name was typed

    @property
    def is_listed(self) -> bool:
        return not (self.merged_into or self.is_removed)


class SeatLink(Struct, frozen=True, array_like=True, gc=False):
    """Who sat in one seat of a game."""

    name: str  # the seat's, as `name_key` gives it. The link holds while the seat has that name.
    regular: str  # an id, or "" for a seat with no name


class DeletedGame(Struct, frozen=True, array_like=True):
    """Enough of a deleted game to know it again in a backup."""

    start: int  # a checksum of its first event
    events: int


class Shelf(Struct, frozen=True):
    regulars: dict[str, Regular] = {}  # by id
    seats: dict[int, tuple[SeatLink, ...]] = {}  # by the game's number
    deleted: dict[int, DeletedGame] = {}
    maps: tuple[SavedMap, ...] = ()
    sketch: Sketch | None = None
    has_greeted: bool = False  # the first start's check has been shown
