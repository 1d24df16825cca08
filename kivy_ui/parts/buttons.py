"""Choices as buttons, and rows of them."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from companion.i18n import _
from kivy_ui.intents import Change, Choice
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Intent, Scene
from kivy_ui.scene.theme import MOON, PLAYERS, SUN, Paint
from kivy_ui.screens.setup.places import Joining
from kivy_ui.screens.table.places import HoldPicker

ROW = 48  # the smallest touch target


def choice_button(
    scene: Scene, rect: Rect, choice: Choice, *, prefix: str = "", icon: str = "", size: int = 18
) -> None:
    scene.button(
        prefix + choice.id,
        rect,
        choice.label,
        choice.intent,
        primary=choice.primary,
        paint=PLAYERS[choice.colour] if choice.colour else None,
        note=choice.note,
        icon=icon,
        size=size,
    )


def quiet_button(scene: Scene, rect: Rect, choice: Choice) -> None:
    """Draw a button that is seldom needed, as an outline."""
    theme = scene.theme
    paint = Paint(theme.ground, theme.ink, theme.soft)
    scene.button(choice.id, rect, choice.label, choice.intent, paint=paint, size=17)
    scene.box(rect, theme.edge, line=1)


def large_choices(scene: Scene, rect: Rect, choices: Sequence[tuple[str, Choice]]) -> None:
    """Fill a screen with a few buttons, each under its sign."""
    columns = 2 if len(choices) in (2, 4) else 3
    rows = -(-len(choices) // columns)
    cells = rect.centred(rect.w, min(rect.h, 190 * rows)).grid(columns, rows, 10)
    for cell, (icon, choice) in zip(cells, choices, strict=False):
        choice_button(scene, cell, choice, icon=icon, size=21)


def one_of(
    scene: Scene,
    rect: Rect,
    name: str,
    labels: Mapping[Any, str],
    current: object,
    choose: Callable[[Any], Intent],
) -> None:
    """Draw the options side by side, with the current one lit."""
    for cell, (value, label) in zip(rect.columns(len(labels)), labels.items(), strict=True):
        scene.button(f"{name}:{value}", cell, label, choose(value), chosen=value == current)


def captioned(scene: Scene, row: Rect, caption: str) -> Rect:
    """Write the caption on the left of the row, and return the rest."""
    left, rest = row.left(190)
    scene.text(left.inset(6, 0), caption, 18, scene.theme.soft)
    return rest


def side_switch(scene: Scene, rect: Rect, place: HoldPicker | Joining) -> None:
    for cell, moon in zip(rect.columns(2), (False, True), strict=True):
        side, label, paint = ("moon", _("moon side"), MOON) if moon else ("sun", _("sun side"), SUN)
        look = paint if moon == place.moon else None
        scene.button(f"side:{side}", cell, label, Change(replace(place, moon=moon)), paint=look)
        scene.sign(cell.inset(10, 0).left(34)[0], side)
        if look:
            scene.box(cell, scene.theme.glow, line=3)
