"""One of the last rolls: correct it, strike it out, or put a missed one before it."""

from msgspec.structs import replace

from companion.i18n import _
from kivy_ui.parts.buttons import choice_button
from kivy_ui.parts.dice import token
from kivy_ui.parts.heading import heading
from kivy_ui.presenters.history import roll_question
from kivy_ui.presenters.intents import Change
from kivy_ui.presenters.places import RollEditor
from kivy_ui.presenters.view import View
from kivy_ui.scene.scene import Scene
from kivy_ui.scene.theme import SEVEN, TOKEN


def draw(scene: Scene, view: View, place: RollEditor) -> None:
    asked = roll_question(view, place)
    body = heading(scene, view, asked.title)
    top, request, totals, _space = body.rows((170, 50, 100, 70))
    disc, buttons = top.left(150, 16)
    token(scene, disc.inset(8), asked.total, SEVEN if asked.total == 7 else TOKEN)
    wrong, missed, strike = buttons.centred(buttons.w, 76).columns(3)
    scene.button(
        "wrong",
        wrong,
        _("It was another total"),
        Change(replace(place, inserting=False)),
        chosen=not place.inserting,
    )
    scene.button(
        "missed",
        missed,
        _("A roll is missing before it"),
        Change(replace(place, inserting=True)),
        chosen=place.inserting,
    )
    choice_button(scene, strike, asked.strike)
    scene.text(request.inset(4, 0), asked.request, 22, bold=True)
    for cell, choice in zip(totals.columns(len(asked.totals)), asked.totals, strict=True):
        choice_button(scene, cell, choice, size=26)
