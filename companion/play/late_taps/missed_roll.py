"""Putting a missed roll in. While it was missing the app was a turn behind, and dated taps by that."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from companion.play.late_taps import dating
from companion.rules import events as e
from companion.rules import turns
from companion.rules.step import Step
from companion.rules.tiles import TILES, answers_rolls


class _EnteredTap(NamedTuple):
    """A tap that was entered while the roll was missing.

    The counts are in rolls ago, with the missed roll among them.
    """

    step: Step
    stands: int
    told: int  # the latest moment at which the finger can have come
    was_dated_back: bool


def with_the_taps_since(head: Step, roll: e.Roll, first_line: int) -> list[e.Event]:
    """The roll, and each tap that now belongs to another turn. If one would be lost, the roll alone."""
    retelling = _Retelling(head, first_line)
    if not retelling.add(roll):
        return [roll]
    taps = _recent_taps(head, roll.rolls_ago or 0)
    for tap in taps:
        retelling.put_in_place(tap, was_misled=tap.told <= (roll.rolls_ago or 0))
    nothing_lost = all(retelling.stands(tap) or tap.step.line in retelling.needless for tap in taps)
    changes_taps = len(retelling.gesture) > 1 or retelling.needless
    return retelling.gesture if nothing_lost and changes_taps else [roll]


def _recent_taps(head: Step, missed: int) -> list[_EnteredTap]:
    """The taps that the missed roll may move, in the order in which they happened."""
    roll_lines = [roll.line for roll in islice(head.rolls(), e.MOST_ROLLS_AGO)]
    taps, rolls = [], 0
    for step in head.story():
        stands = rolls + (rolls >= missed)
        if stands >= e.MOST_ROLLS_AGO or not step.state.roll:
            break
        if isinstance(step.event, e.Roll):
            rolls += 1
        elif not isinstance(step.event, e.Correct | e.Rethrow | e.Rewind):
            told = sum(line > step.line for line in roll_lines)
            taps.append(_EnteredTap(step, stands, told, rolls > told))
    return taps[::-1]


class _Retelling:
    def __init__(self, head: Step, first_line: int) -> None:
        self.gesture: list[e.Event] = []
        self.needless: set[int] = set()  # the lines of taps that the game now does without
        self._head = head
        self._first_line = first_line
        self._new_lines: dict[int, int] = {}  # of the taps that were entered again
        self._moved: dict[int, int] = {}  # the date of each deed that was moved, by its old line
        self._last_use: dict[int, int] = {}  # by seat: the old line

    def add(self, event: e.Event) -> bool:
        event = replace(event, drop_conflicts=True)
        head = dating.tried(self._head, [event], self._first_line + len(self.gesture))
        if head:
            self._head = head
            self.gesture.append(event)
        return head is not None

    def stands(self, tap: _EnteredTap) -> bool:
        line = self._new_lines.get(tap.step.line, tap.step.line)
        return any(step.line == line for step in self._head.story())

    def put_in_place(self, tap: _EnteredTap, *, was_misled: bool) -> None:
        event, line, stands = tap.step.event, tap.step.line, self.stands(tap)
        if not stands and self._is_thorolf_by_himself(tap):
            self.needless.add(line)
            return
        for rolls in self._dates(tap) if was_misled else [tap.stands]:
            if stands and rolls == tap.stands and not getattr(event, "anyway", False):
                break
            again = replace(event, rolls_ago=rolls or None, instead_of=line if stands else None)
            if isinstance(again, e.Use) and _in_whose_turn(tap.step):
                again = dating.in_its_turn(self._head, again)
            if self.add(again):
                self._new_lines[line] = self._first_line + len(self.gesture) - 1
                self._moved[line] = rolls
                break
        if isinstance(event, e.Use):
            self._last_use[event.seat] = line

    def _is_thorolf_by_himself(self, tap: _EnteredTap) -> bool:
        """Whether the table had to tell of Thorolf, whom the 7 finds awake once the turns are right."""
        thrown = self._head.moment(tap.stands).state.roll
        return isinstance(tap.step.event, e.Use) and bool(thrown and thrown.thorolf == tap.step.event.seat)

    def _dates(self, tap: _EnteredTap) -> Iterable[int]:
        """The dates that the tap may have, the likeliest first."""
        event = tap.step.event
        if seat := _in_whose_turn(tap.step):
            return [*self._own_turns(tap, seat), tap.stands]
        if isinstance(event, e.Flip | e.Exchange) and self._last_use.get(event.seat) in self._moved:
            return range(self._moved[self._last_use[event.seat]], -1, -1)
        if isinstance(event, e.Robber) and event.same_gesture:  # a Knight's
            return [self._moved.get(tap.step.line - 1, tap.stands)]
        return [tap.stands]

    def _own_turns(self, tap: _EnteredTap, seat: int) -> list[int]:
        """The seat's latest turn up to the moment of the finger."""
        event = tap.step.event
        said_last_turn = isinstance(event, e.Use) and tap.was_dated_back and not event.before_roll
        moments = list(islice(enumerate(self._head.moments()), e.MOST_ROLLS_AGO + 1))
        if _may_precede_roll(tap.step) and not said_last_turn:
            for rolls, moment in moments[tap.told : tap.told + 2]:
                if turns.is_next_to_roll(moment.state, seat) and rolls == tap.stands:
                    return [rolls]
        moments = moments[tap.told + said_last_turn :]
        return [rolls for rolls, moment in moments if dating.had_turn(moment.state, seat)][:1]


def _may_precede_roll(step: Step) -> bool:
    if isinstance(step.event, e.Use):
        return TILES[step.state.player(step.event.seat).tile].may_precede_roll
    return isinstance(step.event, e.Knights)


def _in_whose_turn(step: Step) -> int | None:
    """The seat in whose turn this step must lie, if it can only be done in one's own turn."""
    match step.event:
        case e.Use(seat) if not answers_rolls(step.state.player(seat).tile):
            return seat
        case e.Knights(seat):
            return seat
        case e.Build(seat) if not dating.builds_between_turns(step.state):
            return seat
    return None
