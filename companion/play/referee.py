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
    twinned: bool = False  # or confirmed by a player in another way


class Referee:
    def __init__(self, game: Game, clerk: Clerk) -> None:
        self.unrecorded: Throw | None = None
        self.doubt: Doubt | None = None
        self._game = game
        self._clerk = clerk
        self._recording = True
        self._last: _Recorded | None = None
        self._left_out: Throw | None = None  # the last throw, if it is no part of this game
        self._has_answer = False  # the dice that a camera was last unsure of are a roll by now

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
            or (self.doubt and self.doubt.kind != "fell" and not self._standing(timeline))
        ):
            self.doubt = None

    def receive(self, signal: Signal) -> None:
        if isinstance(signal, Press) and signal.action == "roll":
            signal = Throw.of_own_dice(signal.at)
        timeline = self._game.timeline
        if not timeline or not self._recording or (timeline.state.ended and not _is_undo(signal)):
            self._has_answer = False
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
        roll = gestures.open_throw(timeline.position.head)
        self._last = _Recorded(throw, roll, len(timeline.events), twinned=self._is_answer(throw))
        self._has_answer = True
        self.doubt = self.unrecorded = self._left_out = None

    def _leave_out(self, throw: Throw) -> None:
        self.unrecorded = self._left_out = throw
        self._last = None

    def _throw(self, throw: Throw, timeline: Timeline) -> None:
        last, corrects = self._standing(timeline), self._is_correction(throw)
        if corrects and self._left_out and self._left_out.source == throw.source:
            self._leave_out(throw)
        elif corrects and last and _is_untouched(last, throw, timeline):
            self.record(throw, timeline, corrects=True)
        elif corrects and last:
            self.doubt = None if throw.total == last.throw.total else Doubt("toppled", throw)
        elif last and not last.twinned and _are_twins(last.throw, throw) and not self._is_answer(throw):
            self.doubt, self._last = Doubt("twin", throw), last._replace(twinned=True)
        else:
            self.record(throw, timeline)

    def _is_correction(self, throw: Throw) -> bool:
        return throw.corrects or (throw.read_late and self._has_answer)

    def _is_answer(self, throw: Throw) -> bool:
        """A player has looked at the dice that the camera was unsure of."""
        guess = self.doubt.throw if self.doubt and self.doubt.kind == "fell" else None
        return guess is not None and (throw is guess or not source_named(throw.source).enters_itself)

    def _standing(self, timeline: Timeline) -> _Recorded | None:
        """The last throw recorded, for as long as it is the open roll."""
        last = self._last
        return last if last and last.roll == gestures.open_throw(timeline.position.head) else None

    def _fell(self, fell: DiceFell, timeline: Timeline) -> None:
        last = self._standing(timeline)
        if fell.guess:
            self._guessed(fell, fell.guess, last)
            return
        answered = last and fell.at - last.throw.at < FELL_SECONDS
        is_asked_already = self.doubt and self.doubt.photo  # by a camera at the foot of this tower
        if not (answered or is_asked_already or gestures.rolls_are_optional(timeline.state)):
            self.doubt = Doubt("fell")

    def _guessed(self, fell: DiceFell, guess: Throw, last: _Recorded | None) -> None:
        """It asks even while no helper needs the rolls, since a table with a camera counts turns by them."""
        if last and self._is_correction(guess):
            self.doubt = Doubt("toppled", guess, fell.photo)
        elif last and not last.twinned and _was_entered_first(last.throw, guess):
            self._last, self._has_answer = last._replace(twinned=True), True
        else:
            self.doubt, self._has_answer = Doubt("fell", guess, fell.photo), False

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


def _was_entered_first(entered: Throw, guess: Throw) -> bool:
    is_at_once = entered.source != guess.source and guess.at - entered.at < FELL_SECONDS
    return is_at_once or _are_twins(entered, guess)
