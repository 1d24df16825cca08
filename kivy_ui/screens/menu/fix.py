"""Setting right whatever the app has wrong. Each fix is an event that can be undone."""

from companion.i18n import _
from companion.rules import events as e
from kivy_ui.intents import Choice, Home, Open, play
from kivy_ui.parts.buttons import choice_button
from kivy_ui.parts.card import slim_card
from kivy_ui.parts.card_facts import card
from kivy_ui.parts.dice import number_strip
from kivy_ui.parts.heading import heading
from kivy_ui.scene.scene import Scene
from kivy_ui.screens.menu.places import Fix
from kivy_ui.screens.registry import screen
from kivy_ui.screens.setup.places import OfferPicker, OptionsScreen, SeatPicker
from kivy_ui.screens.table.places import HoldPicker, Layout
from kivy_ui.view import View


@screen(Fix)
def draw(scene: Scene, view: View, place: Fix) -> None:
    state = view.state
    body = heading(scene, view, _("Fix the game"), number_strip(scene, view))
    ask, totals, hint, cards, buttons = body.rows((26, 54, 40, 60, 150))
    scene.text(
        hint.bottom(26)[0].inset(4, 0), _("Tap a card to set its tile and side."), 18, scene.theme.soft
    )
    for seat, rect in enumerate(cards.columns(len(state.players)), 1):
        shown = card(state, seat)._replace(gains=(), blocked=())
        slim_card(scene, rect, shown, Open(HoldPicker(seat, from_fix=True)))
    fixes = [
        Choice("turn", _("Who rolls next?"), Open(SeatPicker("turn"))),
        Choice("end-turn", _("End this turn"), play(e.EndTurn(), then=Home())),
        Choice("offer", _("Set the offer"), Open(OfferPicker("fix", frozenset(state.offer)))),
        Choice("options", _("House rules"), Open(OptionsScreen(in_game=True))),
        Choice("layout", _("Set the table up again"), Open(Layout())),
    ]
    for cell, choice in zip(buttons.inset(0, 12).grid(3, 2), fixes, strict=False):
        choice_button(scene, cell, choice)
    if state.roll:
        question = _("The last roll was not {total}, but:").format(total=state.roll.total)
        scene.text(ask.inset(4, 0), question, 18, scene.theme.soft)
        for total, cell in enumerate(totals.columns(11), 2):
            correct = play(e.Correct(total=total), then=Home()) if total != state.roll.total else None
            scene.button(f"correct:{total}", cell, str(total), correct, size=22)
