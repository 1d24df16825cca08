"""The numbers on which Hilda's holder collects."""

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, cast, get_args

from companion.i18n import _
from companion.rules import events as e
from companion.rules.state import State
from companion.words.names import seat_name
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Scene
from kivy_ui.screens.screen import GameScreen

if TYPE_CHECKING:
    from kivy_ui.ui import Ui

NUMBERS: tuple[e.Number, ...] = get_args(e.Number)


def number_toggles(scene: Scene, cells: list[Rect], ui: "Ui", seat: int) -> None:
    def toggled(number: int, state: State) -> e.Event:
        return e.Numbers(
            seat, cast("tuple[e.Number, ...]", tuple(sorted(state.player(seat).numbers ^ {number})))
        )

    for cell, number in zip(cells, NUMBERS, strict=True):
        known = number in ui.state.player(seat).numbers
        toggle = partial(ui.edit, partial(toggled, number))
        scene.button(
            f"number:{number}", cell, str(number), toggle, primary=known, size=int(min(cell.h / 2.2, 40))
        )


@dataclass
class NumbersScreen(GameScreen):
    seat: int

    holds_work = True

    def draw(self, scene: Scene) -> None:
        ui = self.ui
        body = self.heading(scene, _("{name}: tap your numbers").format(name=seat_name(ui.state, self.seat)))
        why, body = body.top(70)
        footer, grid = body.bottom(60, 16)
        text = _("Tap every number that your settlements touch. Hilda then calls only on the others.")
        scene.text(why.inset(8, 0), text, 20, scene.theme.soft)
        number_toggles(scene, grid.grid(5, 2, 10), ui, self.seat)
        known = bool(ui.state.player(self.seat).numbers)
        scene.button("done", footer.right(240)[0], _("Done") if known else _("Skip"), ui.back, chosen=known)
