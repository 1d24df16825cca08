"""Changing the past: an event is put where it belongs, and all that followed is played again."""

from msgspec.structs import replace

from companion.rules import events as e
from companion.rules import play
from companion.rules.budget import ReplayBudget
from companion.rules.refusal import Refusal
from companion.rules.replay import Replayed, last_of, played_again
from companion.rules.state import State
from companion.rules.step import Step

_TIMELESS = (e.Start, e.Undo, e.Redo, e.Rewind, e.Rethrow)
_ABOUT_THE_TOTAL = (e.Decline, e.Produced)  # these go when their roll is corrected or struck out


def changes_the_past(event: e.Event) -> bool:
    return bool(event.rolls_ago or event.drop_conflicts or event.instead_of) or isinstance(event, e.Strike)


def without_its_seven(step: Step) -> e.Event | None:
    """What is left of an event once its 7 turns out to be none. The robber's place is then in doubt."""
    event, thrown = step.event, step.state.roll
    if not (thrown and thrown.total == 7):
        return event
    if isinstance(event, e.Robber) and not event.same_gesture:  # a Knight's is part of a gesture
        return replace(event, or_elsewhere=True)
    return None if isinstance(event, e.Blocked | e.Pirate) else event


def retold(head: Step, event: e.Event, line: int, budget: ReplayBudget, *, stored: bool = False) -> Step:
    """The step after such an event, or a Refusal. Undo leads from it back to `head`."""
    if isinstance(event, _TIMELESS):
        raise Refusal("timeless", given=event.__struct_config__.tag)
    start, earlier, later = _cut(head, event)
    budget.spend((entry.event for entry in earlier + later), stored=stored)
    if event.instead_of:
        earlier, later = _without(earlier, event.instead_of), _without(later, event.instead_of)
    timely = replace(event, rolls_ago=None, drop_conflicts=False, instead_of=None)
    # Whether a tap is dropped must not depend on who reads the record, so then timing is always judged.
    lenient = stored and not event.drop_conflicts
    step = _played(start, _settled([*earlier, Replayed(timely, line)]), event, lenient)
    landed = _struck_roll(earlier) if isinstance(event, e.Strike) else step.state
    step = _played(step, _settled(later), event, lenient)
    pointer = Step(event, line, step.state, head, step)
    pointer.landed = landed
    return pointer


def _cut(head: Step, event: e.Event) -> tuple[Step, list[Replayed], list[Replayed]]:
    """The last step that stays as it is, what is played again before the event, and what after it."""
    rolls_after = event.rolls_ago or 0
    mends_a_roll = isinstance(event, e.Correct | e.Strike)
    earlier: list[Replayed] = []
    later: list[Replayed] = []
    start, rolls = head, 0
    for step in head.story():
        if rolls == rolls_after + mends_a_roll:
            break
        if not step.before:
            raise Refusal("no_roll_yet") if not rolls else Refusal("too_few_rolls", most=rolls)
        (later if rolls < rolls_after else earlier).append(Replayed(step.event, step.line, step))
        rolls += isinstance(step.event, e.Roll)
        start = step.before
    if event.instead_of and all(entry.line != event.instead_of for entry in earlier + later):
        start, further = _back_to_line(start, event.instead_of, e.MOST_ROLLS_AGO - rolls)
        earlier += further
    return start, earlier[::-1], later[::-1]


def _back_to_line(head: Step, line: int, most_rolls: int) -> tuple[Step, list[Replayed]]:
    """The step before the roll that this line followed, or the start of play, and all since, newest first."""
    entries: list[Replayed] = []
    start, found = head, False
    for step in head.story():
        if not step.before or (most_rolls < 0):
            break
        entries.append(Replayed(step.event, step.line, step))
        start, found = step.before, found or step.line == line
        if isinstance(step.event, e.Roll):
            most_rolls -= 1
            if found:
                break
    if not found:
        raise Refusal("nothing_to_replace", given=line)
    return start, entries


def _without(entries: list[Replayed], line: int) -> list[Replayed]:
    if any(entry.line == line and isinstance(entry.event, e.Roll | e.Correct) for entry in entries):
        raise Refusal("nothing_to_replace", given=line)
    return [entry for entry in entries if entry.line != line]


def _settled(entries: list[Replayed]) -> list[Replayed]:
    """The events with each roll as it was last corrected, and without corrections, re-throws and rewinds."""
    told: list[Replayed] = []
    roll_at = tidy_to = 0  # the open roll's place, and how far what followed it has been sifted
    for entry in entries:
        event = entry.event
        if isinstance(event, e.Correct | e.Strike):
            told[tidy_to:] = [
                other for other in told[tidy_to:] if not isinstance(other.event, _ABOUT_THE_TOTAL)
            ]
            if isinstance(event, e.Strike) or play.total_of(event) != 7:
                told[tidy_to:] = _without_their_seven(told[tidy_to:])
            if isinstance(event, e.Correct):
                corrected = replace(told[roll_at].event, dice=event.dice, total=play.total_of(event))
                told[roll_at] = told[roll_at]._replace(event=corrected)
            else:
                del told[roll_at]
            tidy_to = len(told)
        elif not isinstance(event, e.Rethrow | e.Rewind):
            if isinstance(event, e.Roll):
                roll_at = tidy_to = len(told)
            told.append(entry)
    return told


def _without_their_seven(entries: list[Replayed]) -> list[Replayed]:
    about_the_robber = e.Robber | e.Blocked | e.Pirate
    events = (
        without_its_seven(entry.was)
        if entry.was and isinstance(entry.event, about_the_robber)
        else entry.event
        for entry in entries
    )
    return [entry._replace(event=event) for entry, event in zip(entries, events, strict=True) if event]


def _played(start: Step, entries: list[Replayed], late: e.Event, lenient: bool) -> Step:
    def on_refusal(entry: Replayed, refusal: Refusal) -> None:
        if entry.was is None:  # the late event itself
            raise refusal
        if not late.drop_conflicts:
            raise Refusal("late_conflicts", tap=entry.was, line=entry.line, cause=refusal) from refusal

    return last_of(start, played_again(start, entries, on_refusal, stored=lenient))


def _struck_roll(earlier: list[Replayed]) -> State:
    last = earlier[-1].was
    assert last
    return last.state
