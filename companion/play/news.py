"""What is new from one snapshot to the next."""

from companion.play.gestures import open_throw
from companion.play.snapshot import Snapshot
from companion.rules import events as e
from companion.rules.prompts import Prompt, if_kept, prompts
from companion.rules.state import State


def alerts(state: State) -> list[Prompt]:
    """The prompts that must not be missed."""
    return [prompt for prompt in prompts(state) + if_kept(state) if prompt.kind in ("thorolf", "hilda")]


def new_events(before: Snapshot, after: Snapshot) -> tuple[e.Event, ...]:
    return after.events[before.length :] if after.game == before.game else ()


def is_new_roll(before: Snapshot, after: Snapshot) -> bool:
    return any(isinstance(event, e.Thrown) for event in new_events(before, after))


def calls_anew(before: Snapshot, after: Snapshot) -> bool:
    """Another roll is open, or the same one calls for somebody else. An undo can do either."""
    if not (before.position and after.position):
        return True
    was, now = before.position.head, after.position.head
    if open_throw(was) is not open_throw(now) or was.state.tally != now.state.tally:
        return True
    return any(alert not in alerts(was.state) for alert in alerts(now.state))


def new_alerts(before: Snapshot, after: Snapshot) -> list[Prompt]:
    """Each is announced once for its roll. Undoing, redoing and reopening are silent."""
    events = new_events(before, after)
    if not (events and before.position and after.position):
        return []
    if isinstance(events[-1], e.Undo | e.Redo | e.Rewind):
        return []
    was, now = before.position.head.state, after.position.head.state
    same_roll = was.tally == now.tally or now.rolls < was.rolls
    return [alert for alert in alerts(now) if not (same_roll and alert in alerts(was))]
