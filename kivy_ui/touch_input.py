"""The scene on show, and what a tap or a key does to it."""

import math
from contextlib import suppress
from typing import NamedTuple

from companion.i18n import _
from companion.play.commands import EnterRoll, RedoLast, UndoLast
from kivy_ui.controller import Controller
from kivy_ui.intents import Back, Padlock, Say, Send
from kivy_ui.navigation import looks_the_same
from kivy_ui.scene.marks import Mark
from kivy_ui.scene.scene import Action, Drag, Intent, Point, Scene, Target
from kivy_ui.scene.theme import SHADE, THEMES
from kivy_ui.screens.board.places import Placing
from kivy_ui.screens.last_resort import draw_last_resort
from kivy_ui.screens.league.places import GameOver
from kivy_ui.screens.registry import draw_screen, screen_of
from kivy_ui.screens.table.places import ExchangePicker, Table
from kivy_ui.screens.table.presenters import rehearsal
from kivy_ui.slips import Slips
from kivy_ui.view import View

SETTLE_SECONDS = 0.4  # a tap this soon after the dice changed the screen was aimed at what it showed before
UNLOCK_SECONDS = 2.0
SHOWS_UNDO = (Table, GameOver, ExchangePicker, Placing)  # elsewhere, nobody would see what a key took back
SECOND_DIGIT_SECONDS = 2.0
REMIND_SECONDS = 10.0  # dice fell this long ago, and nobody has tapped their total


class Shown(NamedTuple):
    scene: Scene
    view: View  # that it was drawn from


class _Dragging(NamedTuple):
    drag: Drag
    path: tuple[Point, ...]


class TouchInput:
    def __init__(self, controller: Controller) -> None:
        self.controller = controller
        self.shown = Shown(Scene(800, 480, THEMES["dark"]), controller.view)
        self.dimmed = False
        self._clock = controller.app.clock
        self._before_surprise = self.shown
        self._surprised_at = -math.inf
        self._slips = Slips()
        self._holding_since: float | None = None
        self._dragging: _Dragging | None = None
        self._typed_one_at = -math.inf
        self._reminded = False
        self._rehearsed: object = None

    def lay_out(self, width: float, height: float) -> Scene:
        controller = self.controller
        if controller.surprised_at - self._surprised_at >= SETTLE_SECONDS:
            self._before_surprise = self.shown
        self._surprised_at = controller.surprised_at
        scene = self._draw(width, height)
        self.dimmed = self._should_dim()
        if self.dimmed:
            scene.box(scene.whole, SHADE, radius=0)
        self.shown = Shown(scene, controller.view)
        return scene

    def is_up_to_date(self) -> bool:
        return looks_the_same(self.shown.view, self.controller.view) and self.dimmed == self._should_dim()

    def rehearse(self) -> list[Mark]:
        """The marks of the calls that may come next, whenever those have changed."""
        scene, view = self.shown
        cast = scene.whole, rehearsal.cast(view)
        if cast == self._rehearsed or not view.playing:
            return []
        self._rehearsed = cast
        unseen = Scene(scene.whole.w, scene.whole.h, scene.theme)
        with suppress(Exception):  # the real roll will tell of it
            for total in (2, 7):
                draw_screen(unseen, rehearsal.after_a_roll(view, total))
        return unseen.marks

    def tick(self) -> bool:
        """Let a second pass, and say whether the scene must be laid out again."""
        view, idle = self.controller.view, self._clock() - self.controller.active_at
        waiting = any(doubt.kind == "fell" and not doubt.rolls_ago for doubt in view.snapshot.doubts)
        if waiting and not self._reminded and idle >= REMIND_SECONDS:
            self.controller.app.announcer.ask()
        self._reminded = waiting and (self._reminded or idle >= REMIND_SECONDS)
        folded, changed = self.controller.fold_unanswered_call(), self.controller.look_around()
        return folded or changed or self.dimmed != self._should_dim()

    def aimed_at(self) -> Shown:
        """What a finger that lands now was going for."""
        return self._before_surprise if self._clock() - self._surprised_at < SETTLE_SECONDS else self.shown

    def press(self, x: float, y: float) -> Target | None:
        """Take a finger's landing, and return the target that is to be shown pressed."""
        now = self._clock()
        scene, view = self.aimed_at()
        target, self._dragging = scene.hit(x, y), None
        if self._slips.is_second_tap(now, (x, y), target, view.place) or self._wake():
            return None
        if self.controller.view.locked:
            self._holding_since = now if target and isinstance(target.action, Padlock) else None
            self.controller.do(Say(_("The screen is locked. Hold the padlock for two seconds.")))
            return target if self._holding_since is not None else None
        if not target or view.place != self.controller.view.place:  # that screen has gone
            return None
        self.controller.change(was_tapped_from_afar=target.is_far)
        if target.drag:
            self._dragging = _Dragging(target.drag, ())
            self.move(x, y)
            return None
        self._act(target.action, view)
        return target

    def move(self, x: float, y: float) -> bool:
        """Follow a drag, and say whether the scene must be laid out again."""
        if dragging := self._dragging:
            self._dragging = dragging._replace(path=(*dragging.path, (x, y)))
            self._act(dragging.drag(self._dragging.path, False), self.shown.view)
        return dragging is not None

    def release(self) -> bool:
        """End a touch, and say whether the scene must be laid out again."""
        if dragging := self._dragging:
            self._dragging = None
            self._act(dragging.drag(dragging.path, True), self.shown.view)
            return True
        since, self._holding_since = self._holding_since, None
        unlocks = since is not None and self._clock() - since >= UNLOCK_SECONDS
        if unlocks:
            self.controller.change(locked=False, notice=None)
        return unlocks

    def key(self, key: str) -> None:
        """Take a typed character, or `escape`, `backspace`, `enter`, `undo` or `redo`."""
        self._wake()
        view = self.controller.view
        if view.locked:
            self.controller.do(Say(_("The screen is locked. Hold the padlock for two seconds.")))
        elif key == "escape":
            self._act(Back(), view)
        elif on_key := screen_of(view.place).on_key:
            self._act(on_key(view, view.place, key), view)
        elif not view.place.is_dialog and (intent := self._shortcut(key)):
            self._act(intent, view)

    def _draw(self, width: float, height: float) -> Scene:
        """Lay the screen out.

        After an error it is the home screen and, if that fails too, the bare numbers.
        """
        theme = THEMES[self.controller.view.settings.screen.theme]
        for _attempt in range(2):
            scene = Scene(width, height, theme)
            try:
                draw_screen(scene, self.controller.view)
            except Exception:
                self.controller.recover()
            else:
                return scene
        scene = Scene(width, height, theme)
        draw_last_resort(scene, self.controller.view)
        return scene

    def _shortcut(self, key: str) -> Intent | None:
        view, now = self.controller.view, self._clock()
        after_one, self._typed_one_at = now - self._typed_one_at < SECOND_DIGIT_SECONDS, -math.inf
        if key.isascii() and key.isdecimal():
            total = 10 + int(key) if after_one and key in "012" else int(key)
            if total == 1:
                self._typed_one_at = now
            return Send(EnterRoll(total)) if 2 <= total <= 12 else None
        intents: dict[str, Intent] = {"r": Send(EnterRoll())}
        if isinstance(view.place, SHOWS_UNDO):
            intents |= dict.fromkeys(("undo", "u", "backspace"), Send(UndoLast()))
            intents |= dict.fromkeys(("redo", "y"), Send(RedoLast()))
        return intents.get(key.lower())

    def _should_dim(self) -> bool:
        return (
            0
            < self.controller.view.settings.screen.dim_after_seconds
            <= self._clock() - self.controller.active_at
        )

    def _wake(self) -> bool:
        was_dimmed = self.dimmed and self._should_dim()
        self.controller.active_at = self._clock()
        return was_dimmed

    def _act(self, action: Action, view: View) -> None:
        try:
            self.controller.tap(action() if callable(action) else action, view.snapshot.aim)
        except Exception:
            self.controller.recover()
