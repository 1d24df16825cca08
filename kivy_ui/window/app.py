"""The window's loop: it paints the face's scene when something has changed, and rests otherwise."""

import json
import os
from pathlib import Path
from typing import Any, Protocol

from kivy.base import EventLoop, runTouchApp, stopTouchApp
from kivy.clock import Clock
from kivy.graphics import InstructionGroup
from kivy.graphics.opengl import GL_FRAMEBUFFER, glCheckFramebufferStatus
from kivy.utils import get_color_from_hex

from kivy_ui.face import Face
from kivy_ui.scene.scene import Mark, Text
from kivy_ui.window.configure import open_window
from kivy_ui.window.console import Console
from kivy_ui.window.painter import Painter

_KEYS = {8: "backspace", 13: "enter", 27: "escape", 271: "enter"}
_WITH_CONTROL = {ord("z"): "undo", ord("y"): "redo"}


class Machine(Protocol):
    """What the window tells the machine that it runs on."""

    heartbeat_seconds: float

    def first_frame(self) -> None: ...

    def alive(self) -> None: ...

    def dim(self, dimmed: bool) -> None: ...


class TableWindow:
    def __init__(self, face: Face, machine: Machine) -> None:
        self.face = face
        self._machine = machine
        self._window = open_window()
        self._refresh_soon = Clock.create_trigger(self._refresh)
        self._painter = Painter(*self._window.size)
        self._canvas = InstructionGroup()
        self._marks: list[Mark] = []
        self._dimmed = False
        self._frames = 0
        self._scene_file = os.environ.get("HELPERS_COMPANION_SCENE")
        self._on_console = os.environ.get("SDL_VIDEODRIVER", "").lower() == "kmsdrm"
        if self._on_console:
            Console(self._window, self._has_display, self._refresh)

    def wake(self) -> None:
        """From any thread."""
        self._refresh_soon()

    def close(self) -> None:
        """From a signal handler too."""
        Clock.schedule_once(lambda _elapsed: stopTouchApp())

    def run(self) -> None:
        self._window.canvas.add(self._canvas)
        self._window.bind(
            on_touch_down=self._touch_down,
            on_touch_up=self._touch_up,
            on_key_down=self._key_down,
            on_textinput=lambda _window, text: self._key(text),
            on_resize=lambda *_args: self._refresh_soon(),
            on_flip=self._flipping,
        )
        Clock.schedule_interval(self._tick, self._machine.heartbeat_seconds)
        self._refresh()
        runTouchApp()

    def _touch_down(self, _window: Any, touch: Any) -> bool:
        if touch.button in ("left", None):
            scale = self._painter.scale
            self.face.press(touch.x / scale, (self._painter.size[1] - touch.y) / scale)
            self._refresh()
        return True

    def _touch_up(self, *_args: Any) -> None:
        self.face.release()
        self._refresh_soon()

    def _key_down(self, _window: Any, code: int, _scancode: int, _text: str, modifiers: list[str]) -> None:
        if key := (_WITH_CONTROL if {"ctrl", "meta"} & set(modifiers) else _KEYS).get(code):
            self._key(key)

    def _key(self, key: str) -> None:
        self.face.key(key)
        self._refresh_soon()

    def _tick(self, _elapsed: float) -> None:
        if self._frames:
            self._machine.alive()
        if self.face.tick():
            self._refresh()

    def _refresh(self, _elapsed: float = 0) -> None:
        try:
            self.face.ui.catch_up()
        except Exception:
            self.face.ui.recover()
            self._refresh_soon()  # for whatever news is left
        if not EventLoop.quit and self._has_display():
            self._paint()

    def _has_display(self) -> bool:
        """Without it there is no OpenGL context, and every OpenGL call answers 0."""
        return not self._on_console or glCheckFramebufferStatus(GL_FRAMEBUFFER) != 0

    def _paint(self) -> None:
        window = self._window
        if window.rotation != (rotation := self.face.ui.view.settings.screen.rotation):
            window.rotation = rotation
        if self._painter.size != tuple(window.size):
            self._painter, self._marks = Painter(*window.size), []
        scene = self.face.lay_out(*self._painter.logical)
        if self.face.dimmed != self._dimmed:
            self._dimmed = self.face.dimmed
            self._machine.dim(self._dimmed)
        if scene.marks != self._marks:
            self._marks = scene.marks
            window.clearcolor = get_color_from_hex(scene.theme.ground)
            self._canvas.clear()
            for mark in scene.marks:
                self._canvas.add(self._painter.instructions(mark))

    def _flipping(self, _window: Any) -> None:
        self._frames += 1
        if self._frames == 1:
            Clock.schedule_once(lambda _elapsed: self._machine.first_frame())
        if self._scene_file:
            self._describe(Path(self._scene_file))

    def _describe(self, file: Path) -> None:
        """Tell a test or a script what is on screen, and where to tap."""
        scale, (scene, view) = self._painter.scale, self.face.shown
        described = {
            "frame": self._frames,
            "screen": type(view.place).__name__,
            "events": view.snapshot.length,
            "texts": [mark.text for mark in self._marks if isinstance(mark, Text)],
            "targets": {
                target.id: [round(axis * scale) for axis in target.rect.centre] for target in scene.targets
            },
        }
        draft = file.with_suffix(".tmp")
        draft.write_text(json.dumps(described))
        draft.replace(file)
