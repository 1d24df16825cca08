"""Turns throws and presses into events, and asks where the dice leave a doubt."""

from typing import NamedTuple

from companion.devices.registry import source_named
from companion.devices.signals import DiceFell, Press, Signal, Throw
from companion.play import gestures
from companion.play.clerk import Clerk
from companion.play.doubt import Doubt, Verdict
from companion.play.game import Game
from companion.rules import events as e
from companion.rules.refusal import Refusal
from companion.rules.timeline import Timeline

TWIN_SECONDS = 8.0  # the same total from two sources, this close together, is one throw
FELL_SECONDS = 2.0  # a total tapped this shortly before the tower's word was for those dice


class _Recorded(NamedTuple):
    throw: Throw
    roll: int | None  # the line of the roll that it became
    events: int  # how many the game had then
    twinned: bool = False


class Referee:
    def __init__(self, game: Game, clerk: Clerk) -> None:
        self.unrecorded: Throw | None = None
        self.doubt: Doubt | None = None
        self._game = game
        self._clerk = clerk
        self._recording = True
        self._last: _Recorded | None = None
        self._left_out: Throw | None = None  # the last throw, if it is no part of this game

    def set_recording(self, recording: bool) -> None:
        """In mid-game, the last throw that was left out is still offered when play goes on."""
        self._recording, timeline = recording, self._game.timeline
        if not (recording and timeline and timeline.state.rolls and not timeline.state.ended):
            self.unrecorded = None

    def follow_new_game(self) -> None:
        if self._last:
            self._left_out = self._last.throw
        self.doubt = self.unrecorded = self._last = None

    def review(self) -> None:
        """Call this after every change to the game. A question dies with the roll that raised it."""
        timeline = self._game.timeline
        if (
            not timeline
            or timeline.state.ended
            or (self.doubt and self.doubt.throw and not self._standing(timeline))
        ):
            self.doubt = None

    def receive(self, signal: Signal) -> None:
        if isinstance(signal, Press) and signal.action == "roll":
            signal = Throw.of_own_dice(signal.at)
        timeline = self._game.timeline
        if not timeline or not self._recording or (timeline.state.ended and not _is_undo(signal)):
            if isinstance(signal, Throw):
                self._leave_out(signal)
        elif isinstance(signal, Throw):
            self._throw(signal, timeline)
        elif isinstance(signal, DiceFell):
            self._fell(signal, timeline)
        else:
            self._press(signal.action, timeline)

    def settle(self, verdict: Verdict, timeline: Timeline) -> None:
        """Answer the open doubt."""
        if self.doubt and self.doubt.throw and verdict != "dismiss":
            self.record(self.doubt.throw, timeline, corrects=verdict == "correct")
        self.doubt = None

    def record(self, throw: Throw, timeline: Timeline, *, corrects: bool = False) -> None:
        total = None if throw.dice else throw.total
        if corrects:
            try:
                self._game.submit([e.Correct(throw.dice, total)], throw.source)
            except Refusal:  # a re-throw takes back whatever cannot stand
                self._game.submit([e.Roll(throw.dice, total), e.Rethrow()], throw.source)
        else:
            self._game.submit([e.Roll(throw.dice, total)], throw.source)
        self.doubt = self.unrecorded = self._left_out = None
        self._last = _Recorded(throw, gestures.open_throw(timeline.position.head), len(timeline.events))

    def _leave_out(self, throw: Throw) -> None:
        self.unrecorded = self._left_out = throw
        self._last = None

    def _throw(self, throw: Throw, timeline: Timeline) -> None:
        last = self._standing(timeline)
        if throw.corrects and self._left_out and self._left_out.source == throw.source:
            self._leave_out(throw)
        elif throw.corrects and last and _is_untouched(last, throw, timeline):
            self.record(throw, timeline, corrects=True)
        elif throw.corrects and last:
            self.doubt = Doubt("toppled", throw)
        elif last and not last.twinned and _are_twins(last.throw, throw):
            self.doubt, self._last = Doubt("twin", throw), last._replace(twinned=True)
        else:
            self.record(throw, timeline)

    def _standing(self, timeline: Timeline) -> _Recorded | None:
        """The last throw recorded, for as long as it is the open roll."""
        last = self._last
        return last if last and last.roll == gestures.open_throw(timeline.position.head) else None

    def _fell(self, fell: DiceFell, timeline: Timeline) -> None:
        last = self._standing(timeline)
        answered = last and fell.at - last.throw.at < FELL_SECONDS
        if not answered and not gestures.rolls_are_optional(timeline.state):
            self.doubt = Doubt("fell")

    def _press(self, action: str, timeline: Timeline) -> None:
        if action == "undo":
            self._game.undo("buttons")
        elif action == "end_turn":
            self._game.submit([e.EndTurn()], "buttons")
        elif (seat := int(action.removeprefix("seat_"))) in timeline.state.seats:
            owes = timeline.state.player(seat).owes
            gesture = [e.Flip(seat)] if owes else gestures.using(timeline.position.head, seat)
            self._clerk.enter(timeline, gesture, "buttons")


def _is_undo(signal: Signal) -> bool:
    return isinstance(signal, Press) and signal.action == "undo"


def _is_untouched(last: _Recorded, correction: Throw, timeline: Timeline) -> bool:
    """The roll came from the source that now corrects it, and nobody has confirmed it or acted on it."""
    return last.throw.source == correction.source and not last.twinned and last.events == len(timeline.events)


def _are_twins(first: Throw, second: Throw) -> bool:
    sources = {source_named(first.source), source_named(second.source)}
    return (
        len(sources) == 2
        and any(source.enters_itself for source in sources)
        and all(source.reports_real_dice for source in sources)
        and first.total == second.total
        and abs(second.at - first.at) <= TWIN_SECONDS
    )
