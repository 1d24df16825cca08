"""The limits on costly events, which keep a game's time and memory in line with its length."""

from collections.abc import Iterable

from companion.rules import events as e
from companion.rules.refusal import Refusal

MOST_REPLAYED = 100_000
MOST_MAP_CHANGES = 10_000  # after each, what the next roll pays has to be worked out anew
_MAP_CHANGES = (e.Build, e.Remove, e.EditHex, e.Robber)


class ReplayBudget:
    """Counts the events that are played again, and refuses too many.

    Nothing is paid back when the event is then refused, since its work may have been cached. So the running
    game never counts less than a reader of its record will.
    """

    def __init__(self) -> None:
        self.spent = self.map_changes = 0

    def spend(self, events: Iterable[e.Event], *, stored: bool) -> None:
        """Count these events before they are played again. A stored game is never refused."""
        cost = sum(map(_cost, events))
        if cost and self.spent + cost > MOST_REPLAYED and not stored:
            raise Refusal("too_much_replayed", most=MOST_REPLAYED)
        self.spent += cost

    def count_map_changes(self, events: Iterable[e.Event], *, stored: bool) -> None:
        changes = sum(isinstance(event, _MAP_CHANGES) for event in events)
        if changes and self.map_changes + changes > MOST_MAP_CHANGES and not stored:
            raise Refusal("too_many_map_changes", most=MOST_MAP_CHANGES)
        self.map_changes += changes


def _cost(event: e.Event) -> int:
    if isinstance(event, e.LayBoard):
        return len(event.hexes)
    if isinstance(event, e.Numbers):
        return max(1, len(event.numbers))
    return 1
