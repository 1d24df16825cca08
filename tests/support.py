"""What tests all over share."""

import resource
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from companion.rules import events as e
from companion.rules.prompts import prompts
from companion.rules.refusal import Refusal
from companion.rules.report import report
from companion.rules.tiles import TILES
from companion.rules.timeline import Timeline

ROOT = Path(__file__).parent.parent
GAMES = ROOT / "tests/data/games"
COMMAND = str(Path(sys.executable).with_name("helpers-companion"))
RED, BLUE, WHITE, ORANGE, GREEN, BROWN = range(1, 7)
COLOURS = ("red", "blue", "white", "orange", "green", "brown")


def run(*arguments, **options):
    return subprocess.run(
        [COMMAND, *map(str, arguments)], capture_output=True, text=True, timeout=600, **options
    )


@contextmanager
def full_disk():
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def start(players=4, **options):
    """With every other tile on offer."""
    seated = tuple(e.Seated(colour=colour) for colour in COLOURS[:players])
    return e.Start(1, seated, tuple(TILES)[players:], **options)


def refusal(table, event):
    """The code with which the event is refused; None if it is played."""
    try:
        table.add(event)
    except Refusal as refused:
        return refused.code
    return None


class Table(Timeline):
    """A game in the table's own words."""

    def __init__(self, players=4, **options):
        super().__init__(start(players, **options))

    def roll(self, *totals):
        self.add(*(e.Roll(total=total) for total in totals))

    def use(self, seat, then_take=None, keep=False):
        self.add(e.Use(seat))
        if keep or then_take:
            self.add(e.Flip(seat) if keep else e.Exchange(seat, then_take))

    def give(self, seat, tile, side="sun"):
        self.add(e.Hold(seat, tile, side))

    @property
    def prompts(self):
        return [tuple(prompt) for prompt in prompts(self.state)]

    @property
    def turn(self):
        return report(self.state)["turn"]

    def player(self, seat):
        return report(self.state)["players"][seat - 1]


# Three hexes around the corner MIDDLE, and a desert apart.
ISLE = e.LayBoard(
    (
        e.Land((0, 0), "forest", 5),
        e.Land((0, -1), "mountains", 9),
        e.Land((1, -1), "gold", 6),
        e.Land((2, 1), "desert"),
    )
)
MIDDLE = (0, 0, "N")
