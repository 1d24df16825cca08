"""Keeps each throw and its roll in the game in step."""

from contextlib import suppress
from itertools import islice, takewhile

from msgspec.structs import replace

from companion.devices.registry import TOUCH
from companion.devices.signals import DiceFell, DiceRead
from companion.play.current_game import CurrentGame
from companion.play.late_taps import dating, missed_roll
from companion.play.late_taps.late_taps import LateTaps
from companion.play.throw_list import Throw, ThrowList, agree, is_by_hand
from companion.rules import events as e
from companion.rules.calls import Verdict, is_answered, verdict
from companion.rules.play import open_roll
from companion.rules.refusal import Refusal
from companion.rules.timeline import Timeline

MOST_SUPPOSED = 5  # throws with no total, of which the calls are worked out


class ThrowEntry:
    """Enters, corrects and merges the rolls of throws. Call it only while a game is open."""

    def __init__(self, game: CurrentGame, late_taps: LateTaps, throws: ThrowList) -> None:
        self._game = game
        self._late_taps = late_taps
        self._list = throws

    def recent_lines(self) -> list[int]:
        """The lines of the rolls that can still be changed, newest first."""
        return [roll.line for roll in islice(self._timeline.position.head.rolls(), e.MOST_ROLLS_AGO + 1)]

    def rolls_after(self, throw: Throw) -> int:
        """How many rolls have been entered since a throw fell that has no roll of its own."""
        lines = self.recent_lines()
        if throw.after_roll in lines:
            return lines.index(throw.after_roll)
        later = takewhile(lambda line: line > (throw.after_roll or 0), lines)
        return min(len(list(later)), e.MOST_ROLLS_AGO)

    def is_last_event(self, throw: Throw) -> bool:
        """Whether the throw's roll is the open one, and nothing has been entered since."""
        return throw.events_then == len(self._timeline.events) and [throw.roll] == self.recent_lines()[:1]

    def call_if_counted(self) -> Verdict | None:
        """The call that the silent open roll would make, if the throws that have no total were rolls."""
        head = self._timeline.position.head
        asked = [throw for throw in self._list.throws if throw.status == "asked"]
        places = [rolls_ago for throw in asked if (rolls_ago := self.rolls_after(throw))][-MOST_SUPPOSED:]
        if not places or verdict(head.state) or is_answered(head.state):
            return None
        for total in (2, 7):  # any roll moves the turn on, and a 7 moves the robber too
            supposed, line = head, len(self._timeline.events) + 1
            for rolls_ago in places:  # the earliest first, so that each keeps its place
                roll = e.Roll(total=total, rolls_ago=rolls_ago)
                gesture = missed_roll.with_the_taps_since(supposed, roll, line)
                supposed, line = dating.tried(supposed, gesture, line) or supposed, line + len(gesture)
            if call := verdict(supposed.state):
                return call._replace(missing="throw")
        return None

    def count(self, throw: Throw, reading: DiceRead) -> None:
        """Enter the throw's roll in its place or, if a later tap could not stand then, soon after."""
        line = len(self._timeline.events) + 1
        roll = e.Roll(reading.dice, None if reading.dice else reading.total)
        for rolls_ago in range(self.rolls_after(throw), 0, -1):
            with suppress(Refusal):
                self._late_taps.enter([replace(roll, rolls_ago=rolls_ago)], reading.source)
                break
        else:
            self._game.submit([roll], reading.source)
        self._link(throw, line, reading)

    def correct(self, throw: Throw, reading: DiceRead) -> None:
        """Give the throw's roll these dice. Whatever cannot stand with them is taken back."""
        assert throw.roll and throw.counted_as
        line, later = throw.roll, self.recent_lines().index(throw.roll)
        dice, total = reading.dice, None if reading.dice else reading.total
        if agree(throw.counted_as, reading):
            pass
        elif later:
            self._game.submit([e.Correct(dice, total, rolls_ago=later, drop_conflicts=True)], reading.source)
        else:
            try:
                self._game.submit([e.Correct(dice, total)], reading.source)
            except Refusal:
                self._game.submit([e.Roll(dice, total), e.Rethrow()], reading.source)
                line = self.recent_lines()[0]
        self._link(throw, line, reading)

    def merge(self, throw: Throw, repeat: Throw, reading: DiceRead) -> None:
        """Make one roll of the last two, since the second only told the first one's right total."""
        self._game.submit([e.Rethrow()], reading.source)
        self._list.throws.remove(repeat)
        throw.reports += repeat.reports
        self._link(throw, self.recent_lines()[0], reading)

    def adopt(self, rolls_ago: int) -> None:
        """Let a roll that was put in through History answer the question about the throw in its place."""
        line, *earlier = self.recent_lines()[rolls_ago:]
        for throw in self._list.throws:
            if throw.status == "asked" and throw.after_roll == next(iter(earlier), None):
                self._link(throw, line, None)
                return

    def follow_the_game(self) -> None:
        """Note what the table has undone, redone or corrected. An undone answer is asked for again."""
        head, undone = self._timeline.position.head, self._timeline.position.to_redo()
        moments = islice(zip(head.rolls(), head.moments(), strict=False), e.MOST_ROLLS_AGO + 1)
        standing = {roll.line: open_roll(moment.state) for roll, moment in moments}
        for throw in self._list.throws:
            if throw.roll in standing:
                thrown = standing[throw.roll]
                counted = throw.counted_as or DiceRead(0, None, TOUCH.name, throw.reports[0].at)
                if counted.total != thrown.total:
                    counted, throw.dispute = replace(counted, total=thrown.total, dice=thrown.dice), None
                throw.status, throw.counted_as = "counted", counted
            elif throw.status == "counted":
                was_an_answer = isinstance(throw.reports[0], DiceFell) and is_by_hand(throw.reports[-1])
                is_asked_again = was_an_answer and any(step.line == throw.roll for step in undone)
                throw.status, throw.dispute, throw.echo = "asked" if is_asked_again else "no_roll", None, None

    @property
    def _timeline(self) -> Timeline:
        assert self._game.timeline
        return self._game.timeline

    def _link(self, throw: Throw, line: int, reading: DiceRead | None) -> None:
        for later in self._list.after(throw):
            if later.after_roll in (throw.after_roll, throw.roll or throw.after_roll):
                later.after_roll = line
        throw.status, throw.roll, throw.counted_as, throw.dispute = "counted", line, reading, None
        throw.events_then = len(self._timeline.events)
