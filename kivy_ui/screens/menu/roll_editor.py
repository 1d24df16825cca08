"""One of the last rolls: correct it, strike it out, or put a missed one before it."""

from companion.i18n import _
from kivy_ui.parts.buttons import choice_button
from kivy_ui.parts.dice import token
from kivy_ui.parts.heading import heading
from kivy_ui.presenters.history import roll_question
from kivy_ui.presenters.intents import Choice
from kivy_ui.presenters.places import RollEditor
from kivy_ui.presenters.view import View
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Scene
from kivy_ui.scene.theme import SEVEN, TOKEN


def draw(scene: Scene, view: View, place: RollEditor) -> None:
    asked = roll_question(view, place)
    body = heading(scene, view, asked.title)
    top, wrong, missed = body.rows((1, 1.1, 1.1), 14)
    disc, beside = top.left(top.h, 16)
    token(scene, disc.inset(6), asked.total, SEVEN if asked.total == 7 else TOKEN)
    choice_button(scene, beside.centred(beside.w, 68).left(240)[0], asked.strike)
    _totals(scene, wrong, _("It was another total"), asked.corrections)
    _totals(scene, missed, _("A roll is missing before it"), asked.insertions)


def _totals(scene: Scene, rect: Rect, caption: str, choices: list[Choice]) -> None:
    words, row = rect.top(40)
    scene.text(words.inset(4, 0), caption, 22, bold=True)
    for cell, choice in zip(row.columns(len(choices)), choices, strict=True):
        choice_button(scene, cell, choice, size=26)
