"""The window's loop: it paints the scene when something has changed, and rests otherwise."""

import json
import os
import time
from pathlib import Path
from typing import Any, Protocol

from kivy.base import EventLoop, runTouchApp, stopTouchApp
from kivy.clock import Clock
from kivy.graphics.opengl import GL_FRAMEBUFFER, glCheckFramebufferStatus
from kivy.utils import get_color_from_hex

from kivy_ui.scene.marks import Mark, Text
from kivy_ui.scene.scene import Target
from kivy_ui.screens.hardware.greeting import after_the_first_frame
from kivy_ui.touch_input import TouchInput
from kivy_ui.window.canvas import SceneCanvas
from kivy_ui.window.configure import FRAMES_A_SECOND, is_on_console, open_window
from kivy_ui.window.console import Console
from kivy_ui.window.painter import Painter
from kivy_ui.window.pointer import Pointer

_KEYS = {8: "backspace", 13: "enter", 27: "escape", 271: "enter"}
_WITH_CONTROL = {ord("z"): "undo", ord("y"): "redo"}
REHEARSED_AT_ONCE = 6
LEAST_PRESS_SECONDS = 0.08  # the quickest tap still shows


class Machine(Protocol):
    """What the window tells the machine that it runs on."""

    heartbeat_seconds: float

    def first_frame(self) -> None: ...

    def alive(self) -> None: ...

    def dim(self, dimmed: bool) -> None: ...


class TableWindow:
    def __init__(self, touch_input: TouchInput, machine: Machine, *, fullscreen: bool = False) -> None:
        self.touch_input = touch_input
        self._machine = machine
        self._window = open_window()
        self.canvas = SceneCanvas(self._window.canvas, Painter(*self._window.size))
        self._refresh_soon = Clock.create_trigger(self._refresh)
        self._move_soon = Clock.create_trigger(self._move, 1 / FRAMES_A_SECOND)
        self._lift_soon = Clock.create_trigger(self._lift, LEAST_PRESS_SECONDS)
        self.pressed: Target | None = None
        self._pressed_at = 0.0
        self._tap_is_unshown = False
        self._held: set[int] = set()
        self._is_repeating = False
        self._dimmed = False
        self._frames = self._layouts = 0
        self._scene_file = os.environ.get("HELPERS_COMPANION_SCENE")
        self._on_console = is_on_console()
        self._fullscreen = fullscreen
        self._pointer = Pointer(self._window) if fullscreen else None  # Kivy holds its handlers only weakly
        if self._on_console:
            Console(self._window, self._has_display, self._refresh)

    def wake(self) -> None:
        """Have the window look for news. Any thread may call this."""
        self._refresh_soon()

    def close(self) -> None:
        """End the window's loop. A signal handler may call this too."""
        Clock.schedule_once(lambda _elapsed: stopTouchApp())

    def run(self) -> None:
        self._window.bind(
            on_touch_down=self._touch_down,
            on_touch_move=self._touch_move,
            on_touch_up=self._touch_up,
            on_key_down=self._key_down,
            on_key_up=lambda _window, code, *_args: self._held.discard(code),
            on_textinput=lambda _window, text: self._key(text),
            on_resize=lambda *_args: self._refresh_soon(),
            on_flip=self._flipping,
        )
        Clock.schedule_interval(self._tick, self._machine.heartbeat_seconds)
        self._refresh()
        runTouchApp()

    def _touch_down(self, _window: Any, touch: Any) -> bool:
        """Count a tap at once. This frame shows the target pressed, and the next what came of it."""
        if touch.button in ("left", None):
            if self._tap_is_unshown:
                self._refresh()
            self._press(self.touch_input.press(*self._in_the_scene(touch)))
            self._tap_is_unshown = True
            self._refresh_soon()
        return True

    def _touch_move(self, _window: Any, touch: Any) -> None:
        if self.touch_input.move(*self._in_the_scene(touch)):
            self._refresh_soon()

    def _in_the_scene(self, touch: Any) -> tuple[float, float]:
        painter = self.canvas.painter
        return touch.x / painter.scale, (painter.size[1] - touch.y) / painter.scale

    def _touch_up(self, *_args: Any) -> None:
        if self.touch_input.release():
            self._refresh_soon()
        if time.monotonic() - self._pressed_at < LEAST_PRESS_SECONDS:
            self._lift_soon()
        else:
            self._lift()

    def _press(self, target: Target | None) -> None:
        self._lift_soon.cancel()
        self.pressed, self._pressed_at = target, time.monotonic()
        self.canvas.press(target)

    def _lift(self, _elapsed: float = 0) -> None:
        self._press(None)

    def _key_down(self, _window: Any, code: int, _scancode: int, _text: str, modifiers: list[str]) -> None:
        """Pass a key on. A held key is one press, although the system repeats it and its text."""
        self._is_repeating = code in self._held
        self._held.add(code)
        if key := (_WITH_CONTROL if {"ctrl", "meta"} & set(modifiers) else _KEYS).get(code):
            self._key(key)

    def _key(self, key: str) -> None:
        if not self._is_repeating:
            self.touch_input.key(key)
            self._refresh_soon()

    def _tick(self, _elapsed: float) -> None:
        if self._frames:
            self._machine.alive()
        if self.touch_input.tick():
            self._refresh()
        elif not self.canvas.is_moving and (marks := self.touch_input.rehearse()):
            self._rehearse(marks)

    def _rehearse(self, marks: list[Mark]) -> None:
        """Make the pictures of likely calls, a few at a time, so that no touch or roll waits for it."""
        if marks and self._has_display():
            self.canvas.painter.paint(marks[:REHEARSED_AT_ONCE])
            Clock.schedule_once(
                lambda _elapsed: self._rehearse(marks[REHEARSED_AT_ONCE:]), 1 / FRAMES_A_SECOND
            )

    def _refresh(self, _elapsed: float = 0) -> None:
        self._tap_is_unshown = False
        try:
            self.touch_input.controller.catch_up()
        except Exception:
            self.touch_input.controller.recover()
            self._refresh_soon()  # for whatever news is left
        if not EventLoop.quit and self._has_display():
            self._paint()

    def _move(self, _elapsed: float) -> None:
        if self._has_display():
            self.canvas.move()
        if self.canvas.is_moving:
            self._move_soon()

    def _has_display(self) -> bool:
        """Whether the window is on a display. Without one, every OpenGL call answers 0."""
        return not self._on_console or glCheckFramebufferStatus(GL_FRAMEBUFFER) != 0

    def _paint(self) -> None:
        window, canvas, before = self._window, self.canvas, self.touch_input.shown.view
        controller, (width, height) = self.touch_input.controller, window.system_size
        controller.change(panel_rotation=90 if self._fullscreen and height > width else 0)
        screen = controller.view.settings.screen
        if window.rotation != controller.view.rotation:
            window.rotation = controller.view.rotation
        if canvas.painter.size != tuple(window.size):
            canvas.resize(Painter(*window.size))
        elif self._layouts and self.touch_input.is_up_to_date():
            return
        scene = self.touch_input.lay_out(*canvas.painter.logical)
        view = self.touch_input.shown.view
        self._layouts += 1
        if self.touch_input.dimmed != self._dimmed:
            self._dimmed = self.touch_input.dimmed
            self._machine.dim(self._dimmed)
        if not screen.motion or view.snapshot.game != before.snapshot.game:
            canvas.forget_motion()
        if canvas.show(scene):
            window.clearcolor = get_color_from_hex(scene.theme.ground)
        if canvas.is_moving:
            self._move_soon()
        if self.pressed and not any(target[:2] == self.pressed[:2] for target in scene.targets):
            self._lift()

    def _flipping(self, _window: Any) -> None:
        self._frames += 1
        if self._frames == 1:
            Clock.schedule_once(self._after_the_first_frame)
        if self._scene_file and not self._tap_is_unshown:
            self._describe(Path(self._scene_file))

    def _after_the_first_frame(self, _elapsed: float) -> None:
        self._machine.first_frame()
        controller = self.touch_input.controller
        controller.do(after_the_first_frame(controller.view))
        controller.app.warm_up()

    def _describe(self, file: Path) -> None:
        """Tell a test or a script what is on screen, and where to tap."""
        scale, (scene, view) = self.canvas.painter.scale, self.touch_input.shown
        targets = {
            target.id: [round(axis * scale) for axis in target.rect.centre] for target in scene.targets
        }
        described = {
            "frame": self._frames,
            "layouts": self._layouts,
            "screen": type(view.place).__name__,
            "events": view.snapshot.length,
            "moving": self.canvas.is_moving,
            "pointer": self._window.show_cursor,
            "pressed": self.pressed and self.pressed.id,
            "texts": [mark.text for mark in scene.marks if isinstance(mark, Text)],
            "targets": targets,
        }
        draft = file.with_suffix(".tmp")
        draft.write_text(json.dumps(described))
        draft.replace(file)
