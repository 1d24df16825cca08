"""Dice on screen: number tokens, the red and the yellow die, and the strip that enters a roll."""

from functools import lru_cache

from companion.fairness import WAYS
from companion.i18n import _
from companion.play.commands import EnterRoll
from kivy_ui.intents import Home, Send, in_order
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import AS_DRAWN, Intent, Scene
from kivy_ui.scene.theme import DICE, DULL_TOKEN, INK, SEVEN, TOKEN, Paint, Theme
from kivy_ui.view import View

STRIP = 56


def die(scene: Scene, rect: Rect, face: int | None, paint: Paint) -> None:
    """Draw a die. A face of None is one that has yet to fall."""
    if face:
        scene.box(rect, paint.fill, rect.w / 5)
        scene.icon(rect, icons.pips(face), paint.ink)
    else:
        scene.box(rect, scene.theme.soft, rect.w / 5, line=2)


def pair_of_dice(scene: Scene, rect: Rect, faces: tuple[int, int | None]) -> None:
    """Draw two dice, one above the other."""
    for cell, face, paint in zip(rect.centred(rect.w, 2 * rect.w + 6).rows(2), faces, DICE, strict=True):
        die(scene, cell, face, paint)


def token(scene: Scene, rect: Rect, total: int, paint: Paint = TOKEN, *, rim: str = "") -> None:
    """Draw a number token, with a dot for each way to throw it.

    The 7 has none, as no board has that token.
    """
    disc = rect.centred(min(rect.w, rect.h))
    ink = paint.soft if total in (6, 8) else paint.ink
    dots = 0 if total == 7 or disc.w < 44 else WAYS[total - 2]
    rim = rim or (scene.theme.edge if scene.theme.outlines else "")
    scene.icon(disc, _disc(paint.fill, ink, dots, rim), AS_DRAWN)
    digits = disc.centred(disc.w * 0.76, disc.h * 0.62)
    digits = digits._replace(y=digits.y - disc.h * 0.07 * bool(dots))
    scene.text(digits, str(total), max(15, int(disc.h * 0.5)), ink, bold=True, align="centre")


@lru_cache(maxsize=100)
def _disc(fill: str, ink: str, dots: int, rim: str) -> str:
    outer = icons.dot(12, 12, 12, rim) + icons.dot(12, 12, 11.1, fill) if rim else icons.dot(12, 12, 12, fill)
    return outer + "".join(icons.dot(12 + 2.5 * (n - (dots - 1) / 2), 18.6, 0.9, ink) for n in range(dots))


def number_strip(scene: Scene, view: View) -> Rect:
    """Draw the strip of totals along the bottom, and return the rest of the screen."""
    last = view.state.roll.total if view.state.roll else None
    # A roll leads back to the table, unless that would take somebody's unfinished work away.
    leads_home = bool(view.stack) and not view.place.holds_work
    strip = _strip(scene.whole, scene.theme, last, leads_home, _("Roll"))
    scene.marks += strip.marks
    scene.targets += strip.targets
    return scene.area.bottom(STRIP)[1]


@lru_cache(maxsize=48)
def _strip(whole: Rect, theme: Theme, last: int | None, leads_home: bool, own_dice: str) -> Scene:
    """The strip as a scene of its own. It is cached, since every roll draws it."""

    def roll(total: int | None) -> Intent:
        return in_order(Send(EnterRoll(total)), Home() if leads_home else None)

    scene = Scene(whole.w, whole.h, theme)
    *keys, own = scene.area.bottom(STRIP)[0].columns([1] * 11 + [1.15], 5)
    for total, key in enumerate(keys, 2):
        if total == last:
            scene.icon(key, icons.dot(12, 12, 12), theme.glow, STRIP + 9)
            token(scene, key, total, rim=INK)
        else:
            token(scene, key, total, SEVEN if total == 7 else DULL_TOKEN)
        scene.target(f"roll:{total}", key, roll(total), radius=STRIP / 2)
    scene.icon_button("roll:app", own, icons.DIE, own_dice, roll(None))
    return scene
