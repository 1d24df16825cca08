"""Buttons between a pin and ground. Debounced here, since gpiozero's back ends each do it differently."""

import threading
from collections.abc import Callable
from typing import Any

RELEASE_SECONDS = 0.04

# A button's name, whether it is down, and whether that is a new press.
OnContact = Callable[[str, bool, bool], None]


class Debouncer:
    """A press counts at its first edge, and only after the contact has rested open."""

    def __init__(self, down: bool, between: Callable[[Any, Any], float]) -> None:
        self.down = down  # a button that is down from the start was not pressed
        self._between = between
        self._opened_at: Any = None

    def is_press(self, down: bool, ticks: Any) -> bool:
        was_down, self.down = self.down, down
        if was_down and not down:
            self._opened_at = ticks
        if was_down or not down:
            return False
        return self._opened_at is None or self._between(ticks, self._opened_at) >= RELEASE_SECONDS


class Button:
    def __init__(self, name: str, pin: Any, on_contact: OnContact) -> None:
        """`pin` is an input with a pull-up."""
        self._name = name
        self._on_contact = on_contact
        self._lock = threading.Lock()
        pin.edges = "both"
        with self._lock:
            pin.when_changed = self._changed  # gpiozero holds this weakly
            self._debouncer = Debouncer(not pin.state, pin.factory.ticks_diff)
            on_contact(name, self._debouncer.down, False)

    def _changed(self, ticks: Any, level: int) -> None:
        # The edge's own time, not ours: a busy moment between two bounces must not look like a rest.
        with self._lock:
            self._on_contact(self._name, not level, self._debouncer.is_press(not level, ticks))
