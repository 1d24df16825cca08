"""Setting right whatever the app has wrong. Each fix is an event that can be undone."""

from dataclasses import dataclass
from functools import partial

from companion.i18n import _
from companion.rules import events as e
from companion.rules import fixes, turns
from companion.rules.tiles import TILES
from companion.words.narration import tell_readiness
from kivy_ui.presenters.draft import options_of
from kivy_ui.scene.scene import Action, Scene
from kivy_ui.screens.card import player_card
from kivy_ui.screens.options import OptionsScreen
from kivy_ui.screens.pickers import HoldPicker, OfferPicker
from kivy_ui.screens.screen import GameScreen
from kivy_ui.screens.seats import SeatPicker


@dataclass
class Fix(GameScreen):
    def draw(self, scene: Scene) -> None:
        ui, state = self.ui, self.ui.state
        body = self.heading(scene, _("Fix the game"))
        hint, cards, buttons, ask, totals = body.rows((28, 120, 132, 34, 58))
        scene.text(hint.inset(4, 0), _("Tap a card to set its tile and side."), 17, scene.theme.soft)
        for seat, rect in enumerate(cards.columns(len(state.players), 8), 1):
            player_card(
                scene,
                rect,
                state,
                seat,
                tell_readiness(state, seat),
                on_turn=seat == turns.current_seat(state),
            )
            scene.target(f"card:{seat}", rect, partial(ui.open, HoldPicker(ui, seat)))
        rules = OptionsScreen(ui, len(state.players), options_of(state), ui.play)
        fixing: list[tuple[str, str, Action]] = [
            (
                "turn",
                _("Who rolls next?"),
                partial(ui.open, SeatPicker(ui, _("Who rolls next?"), state, self._turn)),
            ),
            ("end-turn", _("End this turn"), partial(ui.play, e.EndTurn(), then=ui.home)),
            ("offer", _("Set the offer"), self._offer),
            ("options", _("House rules"), partial(ui.open, rules)),
        ]
        for cell, (name, label, action) in zip(buttons.inset(0, 4).grid(2, 2), fixing, strict=True):
            scene.button(name, cell, label, action)
        if state.roll:
            question = _("The last roll was not {total}, but:").format(total=state.roll.total)
            scene.text(ask.inset(4, 0), question, 17, scene.theme.soft)
            for total, cell in enumerate(totals.columns(11), 2):
                correct = ui.answer([e.Correct(total=total)], ui.home) if total != state.roll.total else None
                scene.button(f"correct:{total}", cell, str(total), correct, size=22)

    def _turn(self, seat: int | None) -> None:
        self.ui.play(fixes.claim_turn(self.ui.state, seat or 1, "next"), then=self.ui.home)

    def _offer(self) -> None:
        ui, state = self.ui, self.ui.state
        free = [tile for tile in TILES if not state.holder(tile)]
        ui.open(
            OfferPicker(
                ui,
                free,
                len(state.players),
                set(state.offer),
                lambda offer: ui.play(e.Offer(offer), then=ui.back),
            )
        )
