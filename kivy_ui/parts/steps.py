"""Numbered steps, one under the other."""

from collections.abc import Sequence

from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Scene
from kivy_ui.scene.theme import Paint


def numbered_steps(scene: Scene, rect: Rect, steps: Sequence[str], paint: Paint, size: int) -> None:
    """Draw the steps. The first is in bold, since it is the one to do now."""
    for number, (row, step) in enumerate(zip(rect.rows(len(steps), 0), steps, strict=True), 1):
        numbered_step(scene, row, number, step, paint, size, bold=number == 1)


def numbered_step(
    scene: Scene, row: Rect, number: int, step: str, paint: Paint, size: int, *, bold: bool = False
) -> None:
    disc, words = row.left(min(row.h - 1, 28), 8)
    scene.icon(disc, icons.dot(12, 12, 12), paint.ink)
    scene.text(disc.centred(disc.w, 20), str(number), min(size, 17), paint.fill, bold=True, align="centre")
    scene.text(words, step, size, paint.ink, bold=bold, squeeze=0.6)
