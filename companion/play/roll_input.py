"""Decides what each report of the dice means for its throw, and asks where that leaves a doubt."""

from collections.abc import Iterator

from msgspec.structs import replace

from companion.devices.registry import TOUCH
from companion.devices.signals import DiceFell, DiceRead, DiceReport
from companion.play import gestures
from companion.play.aim import moved_on
from companion.play.current_game import CurrentGame
from companion.play.doubt import Answer, Doubt, Kind
from companion.play.late_taps.late_taps import LateTaps
from companion.play.throw_entry import ThrowEntry
from companion.play.throw_list import Throw, ThrowList, agree, is_a_slip, is_by_hand, is_lost


class RollInput:
    def __init__(self, game: CurrentGame, late_taps: LateTaps) -> None:
        self.doubts: tuple[Doubt, ...] = ()  # the latest throw's first
        self._game = game
        self._list = ThrowList()
        self._entry = ThrowEntry(game, late_taps, self._list)
        self._recording = True

    @property
    def unrecorded(self) -> DiceRead | None:
        """The latest throw, if it was only shown."""
        throws = self._list.throws
        return throws[-1].reading if throws and throws[-1].status == "left_out" else None

    @property
    def is_recording(self) -> bool:
        return self._recording

    def set_recording(self, recording: bool) -> None:
        """Count throws, or only show them. In mid-game, those left out are asked about when play goes on."""
        self._recording = recording
        if not self._is_in_mid_game():
            self._list.change_status("left_out", "of_no_game")

    def follow_new_game(self) -> None:
        for throw in self._list.throws:
            throw.status, throw.roll, throw.after_roll = "of_no_game", None, None
            throw.dispute = throw.echo = None

    def in_doubt(self) -> tuple[Throw, ...]:
        """The throws that a restart must ask about again, in the form in which they are stored."""
        kinds = ("fell", "toppled", "meanwhile") if self._is_in_mid_game() else ("fell", "toppled")
        asked = {doubt.throw for doubt in self.doubts if doubt.kind in kinds}
        return tuple(throw.for_a_restart() for throw in self._list.throws if throw.id in asked)

    def resume(self, throws: tuple[Throw, ...]) -> None:
        """Take up what `in_doubt` gave before a restart."""
        self._list.resume(throws)

    def review(self) -> None:
        """Bring the throws and the doubts up to date. Call this after every change to the game."""
        if self._is_in_play():
            self._entry.follow_the_game()
        self.doubts = tuple(self._doubts()) if self._is_in_play() else ()

    def receive(self, report: DiceReport) -> None:
        throw = self._list.throw_of(report) or self._new_throw(report)
        if is_a_slip(throw, report):
            return
        is_a_new_source = report.source not in throw.sources
        throw.reports.append(report)
        if throw.status == "counted" and self._is_in_play():
            self._compare(throw, report, is_a_new_source)
        elif throw.status in ("left_out", "of_no_game") or not (self._recording and self._is_in_play()):
            throw.status = "left_out"
        elif throw.status == "no_roll" and throw.roll and self._list.after(throw):
            return  # the table took its roll back, and has played on
        elif isinstance(report, DiceRead):
            self._entry.count(throw, report)
        elif report.dice or not self._are_rolls_let_go():  # a table with a camera counts turns by it
            throw.status = "asked"

    def settle(self, doubt: Doubt, answer: Answer, total: int | None, now: float) -> None:
        """Answer one of the open doubts. `total` is one that the table gives in place of the reported one."""
        if not any(map(doubt.asks_the_same, self.doubts)):
            raise moved_on()
        throw = self._list.with_id(doubt.throw)
        told = DiceRead(total, None, TOUCH.name, now) if total else _as_confirmed(throw, now)
        if answer == "count_all":
            for left_out in [other for other in self._list.throws if other.status == "left_out"]:
                self._count_or_ask(left_out, left_out.reading)
        elif answer == "dismiss_all":
            self._list.change_status(throw.status, "no_roll")
        elif answer == "dismiss" and throw.status != "counted":
            throw.status, throw.roll = "no_roll", None
        elif answer == "correct" and told:
            self._entry.correct(throw, told)
        elif answer == "new_roll":
            self._count_or_ask(self._own_throw(throw), told)
        if told and not answer.endswith("_all"):
            throw.reports.append(replace(told, source=TOUCH.name))  # a player has looked at the dice
        if doubt.kind == "meanwhile":
            self._list.change_status("left_out", "no_roll")
        throw.dispute = throw.echo = None

    def roll_was_inserted(self, rolls_ago: int) -> None:
        self._entry.adopt(rolls_ago)

    def turn_was_set(self) -> None:
        """Drop the questions about throws with no total, since the table has said whose turn it is."""
        self._list.change_status("asked", "no_roll")

    def _is_in_play(self) -> bool:
        return self._game.timeline is not None and not self._game.timeline.state.ended

    def _is_in_mid_game(self) -> bool:
        return self._game.timeline is not None and self._is_in_play() and self._game.timeline.state.rolls > 0

    def _are_rolls_let_go(self) -> bool:
        assert self._game.timeline
        return gestures.may_have_lapsed(self._game.timeline.position.head, self._game.play_seconds)

    def _new_throw(self, report: DiceReport) -> Throw:
        """Add a throw to the list. A lost one goes before the throw that showed the gap."""
        if is_lost(report) and (later := self._list.unheard_of_by(report.source)):
            return self._list.add(later[0].after_roll, self._list.throws.index(later[0]))
        timeline = self._game.timeline
        return self._list.add(gestures.open_throw(timeline.position.head) if timeline else None)

    def _own_throw(self, throw: Throw) -> Throw:
        """The throw that is to be a new roll: this one, or another for the report that it was asked about."""
        if throw.status != "counted":
            return throw
        report = throw.dispute or throw.echo
        assert report
        waiting = self._list.waiting_for_a_tap() if report is throw.echo and is_by_hand(report) else None
        own = waiting or self._list.add(throw.roll, self._list.throws.index(throw) + 1)
        own.reports.append(report)
        return own

    def _count_or_ask(self, throw: Throw, reading: DiceRead | None) -> None:
        if reading:
            self._entry.count(throw, reading)
        else:
            throw.status = "asked"

    def _compare(self, throw: Throw, report: DiceReport, is_a_new_source: bool) -> None:
        """Let a further report of a counted throw confirm it or correct it, or else ask about it."""
        assert throw.counted_as
        if isinstance(report, DiceFell):
            # That one source cannot read what another has read is no news.
            # Nor are two dice that were read apart, and so have no picture, if they make the roll's total.
            confirms = not report.photo and report.total == throw.counted_as.total
            throw.dispute = throw.dispute if is_a_new_source or confirms else report
        elif is_by_hand(report) and throw.wants_a_total:
            self._entry.correct(throw, report)
        elif agree(throw.counted_as, report):
            if is_by_hand(report) or (is_a_new_source and all(map(is_by_hand, throw.reports[:-1]))):
                throw.echo = report
            else:
                throw.dispute = None
        elif self._is_untouched(throw, report):
            self._entry.correct(throw, report)
        elif repeat := self._told_first_by_hand(throw, report):
            self._entry.merge(throw, repeat, report)
        else:
            throw.dispute = None if report.total == throw.counted_as.total else report

    def _is_untouched(self, throw: Throw, correction: DiceRead) -> bool:
        """Whether only the source that now corrects the throw has read it, and nobody has acted on it."""
        read_by = {report.source for report in throw.reports if isinstance(report, DiceRead)}
        return read_by == {correction.source} and self._entry.is_last_event(throw)

    def _told_first_by_hand(self, throw: Throw, correction: DiceRead) -> Throw | None:
        """The next throw, if that was only a hand which was quicker than the correction."""
        later = self._list.after(throw)
        if len(later) != 1 or not all(map(is_by_hand, later[0].reports)) or not later[0].counted_as:
            return None
        are_the_last_rolls = self._entry.recent_lines()[:2] == [later[0].roll, throw.roll]
        return later[0] if are_the_last_rolls and agree(later[0].counted_as, correction) else None

    def _doubts(self) -> Iterator[Doubt]:
        waiting, call = self._list.waiting_for_a_tap(), self._entry.call_if_counted()
        for throw in reversed(self._list.throws):
            if throw.status in ("asked", "left_out"):
                kind: Kind = "fell" if throw.status == "asked" else "meanwhile"
                rolls_ago, counted = self._entry.rolls_after(throw), None
            elif throw.roll and throw.counted_as and (throw.dispute or throw.echo):
                kind = "toppled" if throw.dispute else "twin"
                rolls_ago, counted = self._entry.recent_lines().index(throw.roll), throw.counted_as.total
            else:
                continue
            report = throw.in_question
            photo = report.photo if isinstance(report, DiceFell) else None
            doubt = Doubt(
                kind, throw.id, report.total, report.dice, photo, counted, rolls_ago, throw is waiting
            )
            if kind != "twin" or throw is self._list.throws[-1]:
                yield doubt._replace(call=call) if kind == "fell" and rolls_ago else doubt


def _as_confirmed(throw: Throw, now: float) -> DiceRead | None:
    """The report that the table was asked about, as a sure one. None if it has no total."""
    report = throw.in_question
    return DiceRead(report.total, report.dice, report.source, now) if report.total else None
