"""A question that the dice have raised, and its answers."""

from typing import Literal, NamedTuple

from companion.rules.calls import Verdict
from hardware.camera.messages import Photo

Kind = Literal[
    "fell",  # its total is wanted
    "toppled",  # it is a roll already, and may show something else
    "twin",  # it was told twice, and counted once
    "meanwhile",  # it came while throws were not being counted
]
Answer = Literal["new_roll", "correct", "dismiss", "count_all", "dismiss_all"]


class Doubt(NamedTuple):
    kind: Kind
    throw: int  # its id in the list of throws
    total: int | None = None  # what was last reported, or guessed
    dice: tuple[int, int] | None = None
    photo: Photo | None = None
    counted: int | None = None  # the total that the game has for it
    rolls_ago: int = 0  # how many rolls have been entered after it
    takes_a_tap: bool = False  # the next total by hand is taken for its answer
    call: Verdict | None = None  # one that the open roll would make, if this throw was a roll

    def asks_the_same(self, other: "Doubt") -> bool:
        return (self.kind, self.throw, self.total) == (other.kind, other.throw, other.total)
