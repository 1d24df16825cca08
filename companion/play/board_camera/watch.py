"""How the board's camera stands, and what it asks."""

from typing import Literal, NamedTuple

from companion.rules.events import Corner, Hex

Status = Literal["none", "watching", "lost", "other_board"]  # "none": it has not seen this game's board
Difference = Literal["built", "city", "gone"]  # between the camera and the game, at a corner


class AboutACorner(NamedTuple):
    kind: Difference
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
