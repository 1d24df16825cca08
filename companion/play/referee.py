"""Turns throws and presses into events, and asks where the dice leave a doubt."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from companion.devices.signals import DiceFell, Press, Signal, Throw
from companion.play import gestures
from companion.play.game import Game
from companion.rules import events as e
from companion.rules.refusal import Refusal
from companion.rules.timeline import Timeline

TWIN_SECONDS = 8.0  # the same total from the tower and from a hand, this close together, is one throw
FELL_SECONDS = 2.0  # a total tapped this shortly before the tower's word was for those dice


class Doubt(NamedTuple):
    """`twin`: left out as a double. `toppled`: may correct the open roll. `fell`: a total is wanted."""

    kind: Literal["twin", "toppled", "fell"]
    throw: Throw | None = None


class _Recorded(NamedTuple):
    throw: Throw
    timeline: Timeline
    rolls: int
    events: int
    twinned: bool = False


class Inputs:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.recording = True  # off while a game is being set up, or the hardware tried out
        self.unrecorded: Throw | None = None
        self.doubt: Doubt | None = None
        self._last: _Recorded | None = None

    def set_recording(self, recording: bool) -> None:
        self.recording, self.unrecorded = recording, None

    def begin(self, gesture: Sequence[e.Event]) -> None:
        self.game.begin(gesture)
        self.doubt = None
        self.set_recording(True)

    def receive(self, signal: Signal) -> None:
        if isinstance(signal, Press) and signal.action == "roll":
            signal = Throw.of_own_dice(signal.at)
        timeline = self.game.timeline
        if not timeline or not self.recording or (timeline.state.ended and not _is_undo(signal)):
            if isinstance(signal, Throw):
                self.unrecorded, self._last = signal, None
        elif isinstance(signal, Throw):
            self._throw(signal, timeline)
        elif isinstance(signal, DiceFell):
            self._fell(signal, timeline)
        else:
            self._press(signal.action, timeline)

    def settle(self, answer: Literal["new_roll", "correct", "dismiss"]) -> None:
        """Answer the open doubt."""
        throw, timeline = self.doubt and self.doubt.throw, self.game.timeline
        self.doubt = None
        if isinstance(throw, Throw) and timeline and answer != "dismiss":
            self._record(throw, timeline, corrects=answer == "correct")

    def _throw(self, throw: Throw, timeline: Timeline) -> None:
        last = self._standing(timeline)
        if throw.corrects and last and last.events == len(timeline.events) and _from_tower(last):
            self._record(throw, timeline, corrects=True)
        elif throw.corrects and last:
            self.doubt = Doubt("toppled", throw)
        elif last and not last.twinned and _are_twins(last.throw, throw):
            self.doubt, self._last = Doubt("twin", throw), last._replace(twinned=True)
        else:
            self._record(throw, timeline, corrects=False)

    def _standing(self, timeline: Timeline) -> _Recorded | None:
        """The last throw recorded, unless it was undone or belongs to another game."""
        last = self._last
        return last if last and last.timeline is timeline and last.rolls == timeline.state.rolls else None

    def _record(self, throw: Throw, timeline: Timeline, *, corrects: bool) -> None:
        total = None if throw.dice else throw.total
        if corrects and timeline.state.roll:
            try:
                self.game.submit([e.Correct(throw.dice, total)], throw.source)
            except Refusal:  # a re-throw takes back whatever cannot stand
                self.game.submit([e.Roll(throw.dice, total), e.Rethrow()], throw.source)
        else:
            self.game.submit([e.Roll(throw.dice, total)], throw.source)
        self.doubt = self.unrecorded = None
        self._last = _Recorded(throw, timeline, timeline.state.rolls, len(timeline.events))

    def _fell(self, fell: DiceFell, timeline: Timeline) -> None:
        last = self._standing(timeline)
        answered = last and fell.at - last.throw.at < FELL_SECONDS
        if not answered and not gestures.rolls_are_optional(timeline.state):
            self.doubt = Doubt("fell")

    def _press(self, action: str, timeline: Timeline) -> None:
        if action == "undo":
            self.game.undo("buttons")
        elif action == "end_turn":
            self.game.submit([e.EndTurn()], "buttons")
        elif (seat := int(action.removeprefix("seat_"))) in timeline.state.seats:
            owes = timeline.state.player(seat).owes
            self.game.submit(
                [e.Flip(seat)] if owes else gestures.using(timeline.position.head, seat), "buttons"
            )


def _is_undo(signal: Signal) -> bool:
    return isinstance(signal, Press) and signal.action == "undo"


def _from_tower(last: _Recorded) -> bool:
    return last.throw.source == "tower" and not last.twinned


def _are_twins(first: Throw, second: Throw) -> bool:
    return (
        {first.source, second.source} in ({"tower", "touch"}, {"tower", "buttons"})
        and first.total == second.total
        and abs(second.at - first.at) <= TWIN_SECONDS
    )
