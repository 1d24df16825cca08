"""All that comes out of `Session`. Nothing in it changes, so any thread may keep it."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from companion.devices.signals import DiceRead
from companion.errors import UserError
from companion.play.aim import Aim
from companion.play.board_camera.watch import Watch
from companion.play.clock import PlayClock
from companion.play.doubt import Doubt
from companion.play.late_taps.when import When
from companion.rules.events import Event
from companion.rules.refusal import Refusal
from companion.rules.step import Step
from companion.rules.summary import Summary
from companion.rules.timeline import Position
from companion.store.health import Health
from companion.store.shelf import Shelf
from companion.store.totals import Totals


class Outcome(NamedTuple):
    ticket: int | None = None  # from `Session.send`; None if no command led to this snapshot
    refused: Refusal | UserError | None = None


class PastGame(NamedTuple):
    number: int
    head: Step
    events: tuple[Event, ...]


class Snapshot(NamedTuple):
    game: int  # goes up whenever another game, or none, is opened
    number: int | None  # under which the game is stored
    events: tuple[Event, ...]
    positions: tuple[Position, ...]  # one after each event
    health: Health
    doubts: tuple[Doubt, ...]  # the latest throw's first
    when: When | None
    unrecorded: DiceRead | None  # shown, and no part of the game
    games: Mapping[int, Summary] | None  # in mid-game, None until `ListGames`
    totals: Totals | None  # of those games
    looked_at: PastGame | None  # by the last `LookAt`
    exports: Path
    shelf: Shelf
    play_clock: PlayClock
    watch: Watch  # of the board, by a camera
    outcome: Outcome = Outcome()

    @property
    def length(self) -> int:
        return len(self.events)

    @property
    def position(self) -> Position | None:
        return self.positions[-1] if self.positions else None

    @property
    def left_out(self) -> Doubt | None:
        """The question about the last throw that came while none were being counted."""
        return next((doubt for doubt in self.doubts if doubt.kind == "meanwhile"), None)

    @property
    def aim(self) -> Aim:
        """The aim of a command from somebody who is looking at this snapshot."""
        return Aim(self.game, self.length)
