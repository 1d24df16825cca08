"""Dice on screen: the last roll, and the strip that enters one."""

from companion.fairness import WAYS
from companion.i18n import _
from companion.play.commands import EnterRoll
from companion.rules.state import Dice
from kivy_ui.presenters.intents import Send
from kivy_ui.presenters.view import View
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Scene

STRIP = 54


def die(scene: Scene, rect: Rect, face: int | None) -> None:
    """None is the die that has yet to fall."""
    if face:
        scene.box(rect, scene.theme.chosen.fill, 7)
        scene.icon(rect, icons.pips(face), scene.theme.chosen.ink)
    else:
        scene.box(rect, scene.theme.soft, 7, line=2)


def roll_face(scene: Scene, rect: Rect, total: str, dice: Dice | tuple[int, None]) -> None:
    if dice:
        pair, rect = rect.bottom(30, 0)
        for place, face in zip(pair.centred(66, 30).columns(2), dice, strict=True):
            die(scene, place, face)
    scene.text(rect, total, min(72, int(rect.h / 1.2)), bold=True, align="centre")


def number_strip(scene: Scene, rect: Rect, view: View) -> None:
    *keys, own = rect.columns([1] * 11 + [1.2], 5)
    last = view.state.roll.total if view.state.roll else None
    for total, (key, ways) in enumerate(zip(keys, WAYS, strict=True), 2):
        paint = scene.paint(chosen=total == last)
        scene.box(key, paint.fill)
        odds, digits = key.inset(0, 4).bottom(10, 0)
        ink = scene.theme.hot if total in (6, 8) and total != last else paint.ink
        scene.text(digits, str(total), 27, ink, bold=True, align="centre")
        if total != 7:
            dots = "".join(icons.dot(20 + 6.5 * (n - (ways - 1) / 2), 4, 2) for n in range(ways))
            scene.drawing(odds.centred(40, 8), dots, paint.soft)
        scene.target(f"roll:{total}", key, Send(EnterRoll(total)))
    scene.icon_button("roll:app", own, icons.DIE, _("Roll"), Send(EnterRoll()))
