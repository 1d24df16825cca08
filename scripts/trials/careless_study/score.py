"""Plays one game through the real screens, and counts what they did with each true call."""

import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random
from typing import NamedTuple, get_args

from companion.rules import events as e
from companion.rules.tiles import in_tile_order
from companion.settings import Settings, SoundSettings
from hardware.sound.speaker import Speaker
from kivy_ui.gallery.rig import Rig
from scripts.trials.careless_study.habits import TABLES
from scripts.trials.careless_study.players import Players
from scripts.trials.careless_study.real_table import Deed, RealTable
from scripts.trials.careless_study.screen import Screen


class Case(NamedTuple):
    habits: str
    has_board: bool
    players: int
    seed: int


class Score(NamedTuple):
    counts: dict[str, int]
    plain_turn_taps: list[int]  # for each turn with no 7, no helper, no Knight and no building


def score(case: Case) -> Score:
    quiet = Settings(sound=SoundSettings(muted=True))
    with tempfile.TemporaryDirectory() as folder, closing(Rig(Path(folder), quiet, Speaker())) as rig:
        return _Game(case, rig).play()


class _Game:
    def __init__(self, case: Case, rig: Rig) -> None:
        self._table, self._screen = RealTable(case.players, case.seed), Screen(rig)
        self._players = Players(
            self._table, self._screen, TABLES[case.habits], Random(str(case)), case.has_board
        )
        self._counts: Counter[str] = Counter()
        self._plain_turn_taps: list[int] = []
        self._true_call: tuple[int, str] | None = None  # its seat, and what a miss of it would count as
        self._is_plain, self._taps_before = False, 0
        rig.start(*_setup(self._table, case.has_board))

    def play(self) -> Score:
        self._players.sit_down()
        for deed in self._table.play():
            if deed.kind == "pause":
                self._players.before_a_roll()
                self._close_the_roll()
            elif deed.kind == "roll":
                self._roll(deed)
            else:
                self._is_plain = False
                self._counts["Hilda taken"] += deed.take == "hilda"
                self._players.after(deed)
        self._close_the_roll()
        self._counts["taps"] = self._screen.rig.taps
        return Score(dict(self._counts), self._plain_turn_taps)

    def _roll(self, roll: Deed) -> None:
        screen, total = self._screen, sum(roll.dice)
        seat = self._table.holder(roll.tile) if roll.tile else None
        self._true_call = (seat, self._cause_of_a_miss(seat, roll)) if seat else None
        self._is_plain, self._taps_before = total != 7 and not seat, screen.rig.taps
        screen.called.clear()
        screen.rig.throw(*roll.dice)
        self._counts["sevens"] += total == 7
        self._counts["true calls"] += seat is not None
        self._counts["needless"] += screen.caller() not in (None, seat)
        self._players.after_a_roll(roll)

    def _close_the_roll(self) -> None:
        if self._true_call and self._true_call[0] not in self._screen.called:
            self._counts[self._true_call[1]] += 1
        if self._is_plain:
            self._plain_turn_taps.append(self._screen.rig.taps - self._taps_before)

    def _cause_of_a_miss(self, seat: int, roll: Deed) -> str:
        """By what the players had done before the roll, and never by what the app made of it."""
        players, total = self._players, sum(roll.dice)
        if any(deed.seat == seat and deed.take for deed in players.untold):
            return "untold exchange"
        if (seat, total) in players.false_numbers:
            return "false answer"
        if roll.tile == "hilda" and self._table.blocked_number(seat) == total:
            if any(deed.kind == "knight" and deed.hex == self._table.robber for deed in players.untold):
                return "untold Knight"
            if players.has_misplaced_robber:
                return "false answer"
        return "missed"


def _setup(table: RealTable, has_board: bool) -> list[e.Event]:
    seated = tuple(e.Seated(colour=colour) for colour in get_args(e.Colour)[: len(table.seats)])
    start = e.Start(e.FORMAT, seated, in_tile_order(set(table.offer)), seafarers=table.seafarers)
    if not has_board:
        return [start]
    settlements = (e.Build(seat, "settlement", corner) for corner, seat in table.buildings.items())
    return [start, e.LayBoard(tuple(table.lands.values())), *settlements]
