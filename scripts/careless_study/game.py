"""A game as it really went, and what a right screen shows at each point of it."""

from typing import Literal, NamedTuple

from companion.rules import events as e

Kind = Literal["roll", "use", "keep", "exchange", "got-some", "skip", "robber", "knight", "build"]


class Deed(NamedTuple):
    """One thing to tell the screen."""

    kind: Kind
    rolls: int  # how many had been thrown by then; a roll counts itself
    seat: int
    tile: str = ""  # that it is about
    take: str = ""
    place: str = ""  # the map's target for its hex or corner
    dice: tuple[int, int] = (0, 0)
    before_roll: bool = False
    unanswered: bool = False  # Thorolf's call was ignored, so this waits for its holder's turn


class Tile(NamedTuple):
    name: str
    moon: bool
    owes: bool
    awake: bool


class Sight(NamedTuple):
    calls: frozenset[tuple[str, int]]
    tiles: tuple[Tile, ...]


class Game(NamedTuple):
    name: str
    setup: tuple[e.Event, ...]
    deeds: tuple[Deed, ...]
    at_roll: dict[int, Sight]  # as the dice come to rest
    at_end: dict[int, Sight]  # just before the next roll
    paid: dict[int, set[int]]  # the seats that each roll gave something

    @property
    def players(self) -> int:
        return len(self.at_roll[1].tiles)
