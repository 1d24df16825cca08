"""How the board's camera stands, and what it asks."""

from typing import Literal, NamedTuple

from companion.rules.events import Corner, Hex

Status = Literal["none", "watching", "lost", "other_board"]  # "none": it has not seen this game's board


class AboutACorner(NamedTuple):
    kind: Literal["built", "city", "gone"]
    corner: Corner
    serial: int = 0  # tells one change from another. It is 0 for what a first picture shows.


class AboutTheRobber(NamedTuple):
    seen_on: Hex | None
    stood_on: Hex | None  # by the game
    serial: int = 0


class Watch(NamedTuple):
    status: Status = "none"
    losses: int = 0  # how often it has lost the board
    questions: tuple[AboutACorner | AboutTheRobber, ...] = ()
