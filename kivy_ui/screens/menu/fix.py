"""Setting right whatever the app has wrong. Each fix is an event that can be undone."""

from companion.i18n import _
from companion.rules import events as e
from companion.words.narration import tell_readiness
from kivy_ui.parts.buttons import choice_button
from kivy_ui.parts.card import player_card
from kivy_ui.parts.heading import heading
from kivy_ui.presenters import places as p
from kivy_ui.presenters.intents import Choice, Home, Open, play
from kivy_ui.presenters.table.cards import card
from kivy_ui.presenters.view import View
from kivy_ui.scene.scene import Scene


def draw(scene: Scene, view: View, place: p.Fix) -> None:
    state = view.state
    hint, cards, buttons, ask, totals = heading(scene, view, _("Fix the game")).rows((28, 120, 132, 34, 58))
    scene.text(hint.inset(4, 0), _("Tap a card to set its tile and side."), 17, scene.theme.soft)
    for seat, rect in enumerate(cards.columns(len(state.players), 8), 1):
        player_card(scene, rect, card(state, seat, tell_readiness(state, seat)))
        scene.target(f"card:{seat}", rect, Open(p.HoldPicker(seat, from_fix=True)))
    fixes = [
        Choice("turn", _("Who rolls next?"), Open(p.SeatPicker("turn"))),
        Choice("end-turn", _("End this turn"), play(e.EndTurn(), then=Home())),
        Choice("offer", _("Set the offer"), Open(p.OfferPicker("fix", frozenset(state.offer)))),
        Choice("options", _("House rules"), Open(p.OptionsScreen(in_game=True))),
    ]
    for cell, choice in zip(buttons.inset(0, 4).grid(2, 2), fixes, strict=True):
        choice_button(scene, cell, choice)
    if state.roll:
        question = _("The last roll was not {total}, but:").format(total=state.roll.total)
        scene.text(ask.inset(4, 0), question, 17, scene.theme.soft)
        for total, cell in enumerate(totals.columns(11), 2):
            correct = play(e.Correct(total=total), then=Home()) if total != state.roll.total else None
            scene.button(f"correct:{total}", cell, str(total), correct, size=22)
