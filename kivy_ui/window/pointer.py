"""Under --fullscreen the pointer is hidden, until a real mouse moves."""

import time
from typing import Any

from kivy.clock import Clock

TOUCH_SECONDS = 0.2  # a finger moves the pointer too, but presses at the same moment
OPENING_SECONDS = 0.5  # and a window that opens under the pointer is told where it is


class Pointer:
    def __init__(self, window: Any) -> None:
        self._window = window
        self._is_pressed = False
        self._first_frame_at: float | None = None
        self._show_soon = Clock.create_trigger(self._show, TOUCH_SECONDS)
        window.bind(
            mouse_pos=self._moved, on_mouse_down=self._down, on_mouse_up=self._up, on_flip=self._flipped
        )

    def _flipped(self, _window: Any) -> None:
        self._first_frame_at = self._first_frame_at or time.monotonic()

    def _moved(self, *_args: Any) -> None:
        is_open = self._first_frame_at and time.monotonic() - self._first_frame_at > OPENING_SECONDS
        if is_open and not (self._is_pressed or self._window.show_cursor):
            self._show_soon()

    def _down(self, *_args: Any) -> None:
        self._is_pressed = True
        self._show_soon.cancel()

    def _up(self, *_args: Any) -> None:
        self._is_pressed = False
        self._show_soon.cancel()

    def _show(self, _elapsed: float) -> None:
        self._window.show_cursor = True
