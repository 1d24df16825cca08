"""The window's loop: it paints the face's scene when something has changed, and rests otherwise."""

import json
import os
import queue
import signal
from pathlib import Path
from typing import Any

from kivy.base import EventLoop, runTouchApp, stopTouchApp
from kivy.clock import Clock
from kivy.graphics import InstructionGroup
from kivy.graphics.opengl import GL_FRAMEBUFFER, glCheckFramebufferStatus
from kivy.utils import get_color_from_hex

from companion.play.session import Job, Session
from companion.settings import Settings
from hardware.backlight import Backlight
from hardware.sound.speaker import Speaker
from hardware.watchdog import Watchdog
from kivy_ui.face import Face
from kivy_ui.presenters.troubles import troubles
from kivy_ui.scene.scene import Mark, Text
from kivy_ui.screens.troubles import Troubles
from kivy_ui.ui import Ui
from kivy_ui.window.configure import open_window
from kivy_ui.window.console import Console
from kivy_ui.window.painter import Painter

_KEYS = {8: "backspace", 13: "enter", 27: "escape", 271: "enter"}
_WITH_CONTROL = {ord("z"): "undo", ord("y"): "redo"}


def open_table(session: Session, settings: Settings, faults: tuple[str, ...], config: Path) -> None:
    speaker = Speaker()
    window = TableWindow(session, settings, config, speaker)
    ui = window.face.ui
    ui.settings_faults = faults
    if troubles(ui):
        ui.home(*[window.face.screen] * (ui.snapshot.position is None), Troubles(ui))
    session.start()
    ui.devices.start()
    for ending in (signal.SIGTERM, signal.SIGINT):
        signal.signal(ending, lambda *_args: window.post(stopTouchApp))
    try:
        window.run()
    finally:
        ui.devices.stop()
        speaker.stop()


class TableWindow:
    def __init__(self, session: Session, settings: Settings, config: Path, speaker: Speaker) -> None:
        self._window = open_window()
        self._jobs: queue.SimpleQueue[Job] = queue.SimpleQueue()
        self._refresh_soon = Clock.create_trigger(self._refresh)
        self.face = Face(Ui(session, settings, config, speaker, self.post))
        self._painter = Painter(*self._window.size)
        self._canvas = InstructionGroup()
        self._marks: list[Mark] = []
        self._backlight, self._dimmed = Backlight(), False
        self._watchdog = Watchdog()
        self._frames = 0
        self._scene_file = os.environ.get("HELPERS_COMPANION_SCENE")
        self._on_console = os.environ.get("SDL_VIDEODRIVER", "").lower() == "kmsdrm"
        if self._on_console:
            Console(self._window, self._has_display, self._refresh)

    def post(self, job: Job) -> None:
        """From any thread."""
        self._jobs.put(job)
        self._refresh_soon()

    def run(self) -> None:
        self._window.canvas.add(self._canvas)
        self._window.bind(
            on_touch_down=self._touch_down,
            on_touch_up=lambda *_args: self.post(self.face.release),
            on_key_down=self._key_down,
            on_textinput=lambda _window, text: self.post(lambda: self.face.key(text)),
            on_resize=lambda *_args: self._refresh_soon(),
            on_flip=self._flipping,
        )
        Clock.schedule_interval(self._tick, min(1, self._watchdog.interval or 1))
        self._refresh()
        try:
            runTouchApp()
        finally:
            self._watchdog.stopping()
            self._backlight.restore()

    def _touch_down(self, _window: Any, touch: Any) -> bool:
        if touch.button in ("left", None):
            scale = self._painter.scale
            self.face.press(touch.x / scale, (self._painter.size[1] - touch.y) / scale)
            self._refresh()
        return True

    def _key_down(self, _window: Any, code: int, _scancode: int, _text: str, modifiers: list[str]) -> None:
        if key := (_WITH_CONTROL if {"ctrl", "meta"} & set(modifiers) else _KEYS).get(code):
            self.post(lambda: self.face.key(key))

    def _tick(self, _elapsed: float) -> None:
        if self._frames:
            self._watchdog.feed()
        if self.face.tick():
            self._refresh()

    def _refresh(self, _elapsed: float = 0) -> None:
        while not self._jobs.empty():
            try:
                self._jobs.get()()
            except Exception:
                self.face.ui.recover()
        if not EventLoop.quit and self._has_display():
            self._paint()

    def _has_display(self) -> bool:
        """Without it there is no OpenGL context, and every OpenGL call answers 0."""
        return not self._on_console or glCheckFramebufferStatus(GL_FRAMEBUFFER) != 0

    def _paint(self) -> None:
        window = self._window
        if window.rotation != (rotation := self.face.ui.settings.screen.rotation):
            window.rotation = rotation
        if self._painter.size != tuple(window.size):
            self._painter, self._marks = Painter(*window.size), []
        scene = self.face.lay_out(*self._painter.logical)
        if self.face.dimmed != self._dimmed:
            self._dimmed = self.face.dimmed
            (self._backlight.dim if self._dimmed else self._backlight.restore)()
        if scene.marks != self._marks:
            self._marks = scene.marks
            window.clearcolor = get_color_from_hex(scene.theme.ground)
            self._canvas.clear()
            for mark in scene.marks:
                self._canvas.add(self._painter.instructions(mark))

    def _flipping(self, _window: Any) -> None:
        self._frames += 1
        if self._frames == 1:
            Clock.schedule_once(lambda _elapsed: self._watchdog.ready())
        if self._scene_file:
            self._describe(Path(self._scene_file))

    def _describe(self, file: Path) -> None:
        """Tell a test or a script what is on screen, and where to tap."""
        scale = self._painter.scale
        described = {
            "frame": self._frames,
            "screen": type(self.face.screen).__name__,
            "events": self.face.ui.snapshot.length,
            "texts": [mark.text for mark in self._marks if isinstance(mark, Text)],
            "targets": {
                target.id: [round(axis * scale) for axis in target.rect.centre]
                for target in self.face.scene.targets
            },
        }
        draft = file.with_suffix(".tmp")
        draft.write_text(json.dumps(described))
        draft.replace(file)
