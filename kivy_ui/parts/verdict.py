"""How a device stands: a sign, a verdict, and what to do."""

from msgspec.structs import replace

from companion.devices.driver import Level
from companion.i18n import _
from companion.words.names import printable
from companion.words.verdicts import DeviceVerdict
from kivy_ui.intents import Change
from kivy_ui.parts.buttons import ROW
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Scene
from kivy_ui.screens.hardware.places import Hardware

BANNER = 72
LETTER = 8.6  # about as wide as one of a remedy's


def level_sign(scene: Scene, rect: Rect, level: Level) -> None:
    """Draw the sign for a device's state. Only what has worked is green; a large one is then a tick."""
    works = icons.TICK if rect.w > 20 else icons.dot(12, 12, 9)
    signs = {"ok": (works, scene.theme.good), "warn": (icons.WARNING, scene.theme.hot)}
    scene.icon(rect, *signs.get(level, (icons.RING, scene.theme.soft)))


def verdict_banner(
    scene: Scene, rect: Rect, verdict: DeviceVerdict, place: Hardware, details: str | None
) -> Rect:
    """Draw a verdict along the top, and return the rest. Unless `details` is None, a button swaps them in."""
    banner, rest = rect.top(BANNER)
    scene.box(banner, scene.theme.panel, 14)
    inside = banner.inset(12, 3)
    if details is not None:
        button, inside = inside.right(116, 10)
        toggle = Change(replace(place, details=not place.details, page=0))
        scene.button(
            "details", button.centred(button.w, ROW), _("Details"), toggle, chosen=place.details, size=17
        )
    if place.details and details:
        verdict = verdict._replace(remedy=details)
    draw_verdict(scene, inside, verdict)
    return rest


def draw_verdict(scene: Scene, rect: Rect, verdict: DeviceVerdict) -> None:
    sign, words = rect.left(34, 12)
    level_sign(scene, sign, verdict.level)
    if verdict.remedy:
        is_one_line = len(verdict.remedy) * LETTER < words.w
        words, remedy = words.centred(words.w, 54 if is_one_line else words.h).top(29, 0)
        scene.text(remedy, printable(verdict.remedy), 18, top=True, squeeze=0.6)
    scene.text(words, verdict.headline, 22, scene.theme.hot if verdict.level == "warn" else "", bold=True)
