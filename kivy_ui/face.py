"""The scene on show, and what a tap or a key does to it."""

import math

from companion.devices.signals import Press, Throw
from companion.i18n import _
from kivy_ui.scene import icons
from kivy_ui.scene.scene import Action, Scene, Target
from kivy_ui.scene.theme import SHADE, THEMES
from kivy_ui.screens.dice import number_strip
from kivy_ui.screens.ending import GameOver
from kivy_ui.screens.header import undo_button
from kivy_ui.screens.screen import Screen
from kivy_ui.screens.setup import Seating
from kivy_ui.screens.table import Table
from kivy_ui.ui import Ui

DOUBLE_TAP_SECONDS = 0.28  # a second tap this soon, on the same spot, is a bounce
SETTLE_SECONDS = 0.4  # a tap on the stage this soon after a roll was aimed at the prompt before it
UNLOCK_SECONDS = 2.0
SECOND_DIGIT_SECONDS = 2.0
REMIND_SECONDS = 10.0  # dice fell this long ago, and nobody has tapped their total


class Face:
    def __init__(self, ui: Ui) -> None:
        self.ui = ui
        self.scene = Scene(800, 480, THEMES["dark"])
        self.dimmed = False
        self._last_tap = (-math.inf, 0.0, 0.0)
        self._holding_since: float | None = None
        self._typed_one_at = -math.inf
        self._reminded = False

    @property
    def screen(self) -> Screen:
        ui = self.ui
        if not ui.stack and not ui.snapshot.position:
            ui.open(Seating(ui))
        return ui.stack[-1] if ui.stack else GameOver(ui) if ui.state.ended else Table(ui)

    def lay_out(self, width: float, height: float) -> Scene:
        ui = self.ui
        for _attempt in range(2):  # after an error, the table; if that fails too, the bare numbers
            self.scene = Scene(width, height, THEMES[ui.settings.screen.theme])
            try:
                self.screen.draw(self.scene)
                break
            except Exception:
                ui.recover()
        else:
            self.scene = Scene(width, height, self.scene.theme)
            self._draw_last_resort(self.scene)
        limit = ui.settings.screen.dim_after_seconds
        self.dimmed = 0 < limit <= ui.clock() - ui.active_at
        if self.dimmed:
            self.scene.box(self.scene.whole, SHADE, radius=0)
        return self.scene

    def tick(self) -> bool:
        """Call this every second. It says whether the scene must be laid out again."""
        ui = self.ui
        idle = ui.clock() - ui.active_at
        waiting = ui.snapshot.doubt is not None and ui.snapshot.doubt.kind == "fell"
        if waiting and not self._reminded and idle >= REMIND_SECONDS:
            ui.announcer.ask()
        self._reminded = waiting and (self._reminded or idle >= REMIND_SECONDS)
        return not self.dimmed and 0 < ui.settings.screen.dim_after_seconds <= idle

    def press(self, x: float, y: float) -> None:
        now = self.ui.clock()
        then, *spot = self._last_tap
        if now - then < DOUBLE_TAP_SECONDS and math.dist(spot, (x, y)) < 30:
            return
        self._last_tap = now, x, y
        target = self.scene.hit(x, y)
        if self._wake() or (target and self._is_hasty(target)):
            return
        if self.ui.locked:
            self._holding_since = now if target and target.id == "unlock" else None
            self.ui.say(_("The screen is locked. Hold the padlock for two seconds."))
        elif target:
            self._act(target.action)

    def release(self) -> None:
        since, self._holding_since = self._holding_since, None
        if since is not None and self.ui.clock() - since >= UNLOCK_SECONDS:
            self.ui.locked, self.ui.notice = False, None

    def key(self, key: str) -> None:
        """A typed character, or `escape`, `backspace`, `enter`, `undo` or `redo`."""
        self._wake()
        if not self.screen.key(key) and (action := self._shortcut(key)):
            self._act(action)

    def _shortcut(self, key: str) -> Action | None:
        ui, now = self.ui, self.ui.clock()
        after_one, self._typed_one_at = now - self._typed_one_at < SECOND_DIGIT_SECONDS, -math.inf
        if key.isascii() and key.isdecimal():
            total = 10 + int(key) if after_one and key in "012" else int(key)
            if total == 1:
                self._typed_one_at = now
            return (
                (lambda: ui.session.receive(Throw(total, None, "touch", now))) if 2 <= total <= 12 else None
            )
        actions: dict[str, Action] = {"escape": ui.back, "r": lambda: ui.session.receive(Press("roll", now))}
        if ui.session.inputs.recording:
            actions |= dict.fromkeys(("undo", "u", "backspace"), lambda: ui.do(ui.session.game.undo))
            actions |= dict.fromkeys(("redo", "y"), lambda: ui.do(ui.session.game.redo))
        return actions.get(key.lower())

    def _wake(self) -> bool:
        was_dimmed, self.dimmed = self.dimmed, False
        self.ui.active_at = self.ui.clock()
        return was_dimmed

    def _is_hasty(self, target: Target) -> bool:
        return (
            target.id.startswith(("answer:", "call:", "undo"))
            and self.ui.clock() - self.ui.rolled_at < SETTLE_SECONDS
        )

    def _act(self, action: Action) -> None:
        self.ui.notice = None
        try:
            action()
        except Exception:
            self.ui.recover()

    def _draw_last_resort(self, scene: Scene) -> None:
        top, rest = scene.area.top(48)
        strip, rest = rest.bottom(54)
        scene.icon(rest.top(120)[0], icons.WARNING, scene.theme.hot, 56)
        scene.text(rest, _("The table cannot be drawn. Rolls are still saved; try Undo."), 22, align="centre")
        if self.ui.snapshot.position:
            undo_button(scene, top.right(200)[0], self.ui)
            number_strip(scene, strip, self.ui)
