"""The buttons that set a hex's terrain and number."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import get_args

from companion.i18n import _
from companion.rules.events import Number, Terrain
from companion.words.names import TERRAINS as NAMES
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Intent, Scene
from kivy_ui.scene.theme import TERRAINS

NUMBERS: tuple[Number, ...] = get_args(Number)
PANEL = 276  # the width beside a map
MAP_GAP = 16  # a finger that misses the last corner must not hit a button


def terrain_buttons(
    scene: Scene, rect: Rect, left: Mapping[Terrain, int], choose: Callable[[Terrain], Intent]
) -> None:
    """`left` says how many of each terrain are still in the box."""
    for cell, (terrain, count) in zip(rect.grid(2, 3), left.items(), strict=True):
        label = _(NAMES[terrain]) + (f" {count}" if count > 0 else "")
        paint, icon = TERRAINS[terrain], icons.TERRAINS[terrain]
        scene.button(
            f"terrain:{terrain}", cell, label, partial(choose, terrain), paint=paint, icon=icon, size=16
        )


def token_buttons(scene: Scene, rect: Rect, current: int | None, choose: Callable[[Number], Intent]) -> None:
    for cell, number in zip(rect.grid(5, 2), NUMBERS, strict=True):
        scene.button(
            f"token:{number}", cell, str(number), partial(choose, number), chosen=number == current, size=20
        )
