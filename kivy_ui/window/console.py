"""Mends what SDL and Kivy leave undone when they draw with no desktop (KMSDRM), as on an installed Pi."""

from collections.abc import Callable
from typing import Any

Event = tuple[Any, ...] | bool | None  # SDL's answer to `poll`: False when no event is waiting


class Console:
    """Stands between Kivy's window and SDL.

    - SDL makes no mouse click of a finger here, and Kivy drops fingers. So the newest one is the mouse.
    - SDL replaces its surface at the first swap, and on a return from another console. The picture is lost.
    - While another console shows, OpenGL is gone, and a touch is not meant for the table.
    """

    def __init__(self, window: Any, has_display: Callable[[], bool], repaint: Callable[[], None]) -> None:
        self._window = window
        self._has_display = has_display
        self._repaint = repaint
        self._sdl, window._win = window._win, self
        self._finger: int | None = None
        self._waiting: Event = None
        self._flips = 0
        self._picture_lost = False

    def __getattr__(self, name: str) -> Any:
        return getattr(self._sdl, name)

    def flip(self) -> None:
        self._sdl.flip()
        self._flips += 1
        self._picture_lost |= self._flips == 1

    def poll(self) -> Event:
        event, self._waiting = self._waiting or self._sdl.poll(), None
        if event is False:
            self._keep_picture()
        elif isinstance(event, tuple) and event[0].startswith("finger"):
            return self._as_mouse(*event[:4])
        return event

    def _keep_picture(self) -> None:
        if not self._has_display():
            self._picture_lost = True
        elif self._picture_lost:
            self._picture_lost = False
            self._repaint()
            self._window.canvas.ask_update()

    def _as_mouse(self, kind: str, finger: int, across: float, down: float) -> Event:
        width, height = self._window.system_size
        x, y = min(int(across * width), width - 1), min(int(down * height), height - 1)
        if kind == "fingerdown" and self._has_display():
            held, self._finger = self._finger, finger
            self._waiting = "mousebuttondown", x, y, 1
            return None if held is None else ("mousebuttonup", x, y, 1)
        if finger != self._finger:
            return None
        if kind == "fingerup":
            self._finger = None
            return "mousebuttonup", x, y, 1
        return "mousemotion", x, y
