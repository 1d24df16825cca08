"""A regular as a button."""

from companion.rules.events import Seated
from companion.store.totals import Standing
from kivy_ui.presenters.regulars import label
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Intent, Scene
from kivy_ui.scene.theme import PLAYERS


def regular_button(
    scene: Scene, rect: Rect, regular: Standing, intent: Intent, seated: Seated | None = None, note: str = ""
) -> None:
    """With a house in their usual colour; once they are seated, all in the colour that they got."""
    paint = PLAYERS[seated.colour] if seated else scene.paint()
    scene.button(f"regular:{regular.name}", rect, "", intent, paint=paint)
    sign, words = rect.inset(6, 3).left(22, 4)
    scene.icon(
        sign, icons.TICK if seated else icons.HOUSE, paint.ink if seated else PLAYERS[regular.colour].fill
    )
    if note:
        words, below = words.centred(words.w, 48).top(27, 0)
        scene.text(below, note, 16, paint.soft or paint.ink, squeeze=0.6)
    scene.text(words, label(regular), 20, paint.ink, bold=True, squeeze=0.4)
