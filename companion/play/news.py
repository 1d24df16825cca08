"""What is new from one snapshot to the next."""

from companion.play.gestures import open_throw
from companion.play.snapshot import Snapshot
from companion.rules import events as e
from companion.rules.prompts import Prompt, alerts
from companion.rules.story.step import Step


def new_events(before: Snapshot, after: Snapshot) -> tuple[e.Event, ...]:
    return after.events[before.length :] if after.game == before.game else ()


def is_new_roll(before: Snapshot, after: Snapshot) -> bool:
    return any(isinstance(event, e.Thrown) and not event.rolls_ago for event in new_events(before, after))


def calls_anew(before: Snapshot, after: Snapshot) -> bool:
    """Another roll is open, or the same one calls for somebody else. An undo can do either."""
    if not (before.position and after.position):
        return True
    was, now = before.position.head, after.position.head
    if _open_roll(was) != _open_roll(now):
        return True
    return any(alert not in alerts(was.state) for alert in alerts(now.state))


def new_alerts(before: Snapshot, after: Snapshot) -> list[Prompt]:
    """Each is announced once for its roll. Undoing, redoing and reopening are silent."""
    events = new_events(before, after)
    if not (events and before.position and after.position):
        return []
    if isinstance(events[-1], e.Undo | e.Redo | e.Rewind):
        return []
    was, now = before.position.head, after.position.head
    same_roll = _open_roll(was) == _open_roll(now) or now.state.rolls < was.state.rolls
    heard = alerts(was.state) if same_roll else []
    due = alerts(now.state)
    if after.when and after.when.call and not (same_roll and before.when and before.when.call):
        due.append(after.when.call)
    return [alert for alert in due if alert not in heard]


def _open_roll(head: Step) -> object:
    return open_throw(head), head.state.roll and head.state.roll.total
