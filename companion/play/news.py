"""What is new from one snapshot to the next."""

from companion.play.doubt import Doubt
from companion.play.gestures import call_if_count_is_lost, open_throw
from companion.play.snapshot import Snapshot
from companion.rules import events as e
from companion.rules.calls import Verdict, verdict
from companion.rules.step import Step


def new_events(before: Snapshot, after: Snapshot) -> tuple[e.Event, ...]:
    return after.events[before.length :] if after.game == before.game else ()


def is_new_roll(before: Snapshot, after: Snapshot) -> bool:
    return any(isinstance(event, e.Thrown) and not event.rolls_ago for event in new_events(before, after))


def call_of(snapshot: Snapshot) -> Verdict | None:
    """The call that the open roll makes, or would make under another answer to an open question."""
    if not snapshot.position:
        return None
    head = snapshot.position.head
    supposed = (snapshot.when and snapshot.when.call, *(doubt.call for doubt in snapshot.doubts))
    return verdict(head.state) or call_if_count_is_lost(head) or next(filter(None, supposed), None)


def calls_anew(before: Snapshot, after: Snapshot) -> bool:
    """Whether another roll is open, or the same one makes another call. An undo can do either."""
    if not (before.position and after.position):
        return True
    if _open_roll(before.position.head) != _open_roll(after.position.head):
        return True
    return call_of(after) not in (None, call_of(before))


def new_call(before: Snapshot, after: Snapshot) -> Verdict | None:
    """The call to announce, once for its roll, sure or not. Undoing, redoing and reopening are silent."""
    events, call = new_events(before, after), call_of(after)
    if not (call and events and before.position and after.position):
        return None
    if isinstance(events[-1], e.Undo | e.Redo | e.Rewind):
        return None
    was, now = before.position.head, after.position.head
    if _open_roll(was) != _open_roll(now) and now.state.rolls >= was.state.rolls:
        return call
    heard = call_of(before)
    is_heard = heard is not None and (heard.tile, heard.seat) == (call.tile, call.seat)
    # The player who has just told of a use is at the screen, and may well be in time.
    asks_the_teller = call.missing in ("turn", "taken")
    return None if is_heard or asks_the_teller else call


def new_doubts(before: Snapshot, after: Snapshot) -> list[Doubt]:
    return [doubt for doubt in after.doubts if not any(map(doubt.asks_the_same, before.doubts))]


def _open_roll(head: Step) -> object:
    return open_throw(head), head.state.roll and head.state.roll.total
