"""Rows of choices, and the game's house rules."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from msgspec.structs import replace

from companion.i18n import _
from companion.rules import events as e
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Scene
from kivy_ui.screens.screen import Screen


def choice_row(
    scene: Scene,
    row: Rect,
    name: str,
    label: str,
    choices: Sequence[tuple[Any, str]],
    current: object,
    choose: Callable[[Any], object],
) -> None:
    caption, rest = row.left(190)
    scene.text(caption.inset(6, 0), label, 18, scene.theme.soft)
    for cell, (value, words) in zip(rest.columns(len(choices)), choices, strict=True):
        scene.button(f"{name}:{value}", cell, words, partial(choose, value), chosen=value == current)


@dataclass
class OptionsScreen(Screen):
    players: int
    options: e.Options
    changed: Callable[[e.Options], object]

    def draw(self, scene: Scene) -> None:
        rows = iter(self.heading(scene, _("House rules")).inset(0, 8).rows(4, 18))
        waking = [
            ("own_turn", _("When your next turn begins")),
            ("next_turn", _("After this turn (older edition)")),
        ]
        self._row(scene, next(rows), "new_helper_wakes", _("A new helper wakes"), waking)
        if self.players >= 5:
            kinds = [("paired", _("Paired players")), ("special_build", _("Special building phase"))]
            self._row(scene, next(rows), "five_six", _("With 5 or 6 players"), kinds)
        self._row(scene, next(rows), "target", _("Points to win"), [(n, str(n)) for n in range(10, 17)])

    def _row(
        self, scene: Scene, row: Rect, field: str, label: str, choices: Sequence[tuple[Any, str]]
    ) -> None:
        def choose(value: object) -> None:
            self.options = replace(self.options, **{field: value})
            self.changed(self.options)

        choice_row(scene, row, field, label, choices, getattr(self.options, field), choose)
