"""The buttons that set a hex's terrain and number."""

from collections.abc import Callable, Mapping
from functools import partial

from companion.i18n import _
from companion.rules.events import NUMBERS, Number, Terrain
from companion.words.names import TERRAINS as NAMES
from kivy_ui.parts.dice import token
from kivy_ui.parts.hexes import terrain_sign
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Intent, Scene
from kivy_ui.scene.theme import DULL_TOKEN, TERRAINS

PANEL = 276  # the width beside a map
MAP_GAP = 16  # a finger that misses the last corner must not hit a button


def terrain_buttons(
    scene: Scene, rect: Rect, left: Mapping[Terrain, int], choose: Callable[[Terrain], Intent]
) -> None:
    """Draw a button for each terrain. `left` says how many of each terrain are still in the box."""
    with scene.repeatable():
        for cell, (terrain, count) in zip(rect.grid(2, len(left) // 2), left.items(), strict=True):
            label = _(NAMES[terrain]) + (f" {count}" if count > 0 else "")
            scene.button(f"terrain:{terrain}", cell, "", partial(choose, terrain), paint=TERRAINS[terrain])
            sign, words = cell.inset(5, 3).left(34, 2)
            terrain_sign(scene, sign, terrain)
            scene.text(words, label, 16, TERRAINS[terrain].ink, bold=True, align="centre", squeeze=0.6)


def token_buttons(scene: Scene, rect: Rect, current: int | None, choose: Callable[[Number], Intent]) -> None:
    with scene.repeatable():
        for cell, number in zip(rect.grid(5, 2), NUMBERS, strict=True):
            if number == current:
                token(scene, cell, number, rim=scene.theme.glow)
            else:
                token(scene, cell, number, DULL_TOKEN)
            scene.target(f"token:{number}", cell, partial(choose, number), radius=cell.h / 2)
