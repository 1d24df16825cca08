"""A matrix keypad. At rest every row is low, so that any key wakes us; it is scanned only while touched."""

import operator
from collections.abc import Callable, Mapping
from typing import Any

from hardware.gpio.buttons import Debouncer, OnContact
from hardware.gpio.wiring import Keypad

SCAN_SECONDS = 0.015


class KeypadScanner:
    def __init__(self, keypad: Keypad, pins: Mapping[int, Any], wake: Callable[[], None]) -> None:
        """`pins` are inputs with a pull-up. A line that is not among them costs only its own keys."""
        self._keypad = keypad
        self._wake = wake
        self._rows = {r: pins[number] for r, number in enumerate(keypad.rows) if number in pins}
        self._columns = {c: pins[number] for c, number in enumerate(keypad.columns) if number in pins}
        self._reported: set[str] = set()
        down = self._keys_down()
        self._keys = {key: Debouncer(key in down, operator.sub) for key in keypad.keys()}  # noqa: SIM118
        for column in self._columns.values():
            column.edges = "falling"
            column.when_changed = self._touched

    def scan(self, now: float, on_contact: OnContact) -> bool:
        """Report the keys that changed. True while one is down, and so another scan is due."""
        down = self._keys_down() if self._any_down() else set()
        presses = [key for key, debouncer in self._keys.items() if debouncer.is_press(key in down, now)]
        # Three keys make a ghost of a fourth, and two at once are a slipped finger.
        certain = len(presses) == 1 and len(down) < 3
        for key in down ^ self._reported:
            on_contact(key, key in down, certain and key in presses)
        self._reported = down
        return self._any_down() or bool(down)

    def _any_down(self) -> bool:
        return not all(column.state for column in self._columns.values())

    def _keys_down(self) -> set[str]:
        # Idle rows are let go, never driven high: two keys in one column would short them.
        down: set[str] = set()
        for row in self._rows.values():
            row.function = "input"
        for r, row in self._rows.items():
            row.output_with_state(False)
            down.update(self._keypad.key(r, c) for c, column in self._columns.items() if not column.state)
            row.function = "input"
        for row in self._rows.values():
            row.output_with_state(False)
        return down

    def _touched(self, _ticks: Any, _level: int) -> None:
        self._wake()
