"""Joining a game that is under way: each player's tile, the offer, and who rolls next."""

from dataclasses import dataclass, field
from functools import partial

from companion.i18n import _
from companion.rules import events as e
from companion.rules.tiles import TILES
from companion.words.names import player_name
from kivy_ui.presenters.draft import Draft
from kivy_ui.scene.scene import Scene
from kivy_ui.screens.pickers import OfferPicker, side_switch
from kivy_ui.screens.screen import ROW, Screen
from kivy_ui.screens.seats import SeatPicker
from kivy_ui.screens.tiles import tile_choice


@dataclass
class Joining(Screen):
    """Asks the next seat. Each answer opens a new screen, so Back takes one answer back."""

    draft: Draft
    held: list[e.Hold] = field(default_factory=list)
    moon: bool = False

    holds_work = True

    @property
    def free(self) -> list[str]:
        return [tile for tile in TILES if all(hold.tile != tile for hold in self.held)]

    def draw(self, scene: Scene) -> None:
        name = player_name(self.draft.players[len(self.held)])
        sides, body = self.heading(scene, _("{name}: which helper do you hold?").format(name=name)).top(ROW)
        side_switch(scene, sides, self.moon, partial(setattr, self, "moon"))
        for cell, tile in zip(body.grid(4, 3), TILES, strict=False):
            if tile in self.free:
                tile_choice(scene, cell, tile, partial(self._hold, tile), _(TILES[tile].short))

    def _hold(self, tile: str) -> None:
        hold = e.Hold(len(self.held) + 1, tile, "moon" if self.moon else "sun")
        following, players = Joining(self.ui, self.draft, [*self.held, hold]), len(self.draft.players)
        if hold.seat < players:
            self.ui.open(following)
        else:
            self.ui.open(OfferPicker(self.ui, following.free, players, set(), following._ask_turn))

    def _ask_turn(self, offer: tuple[str, ...]) -> None:
        def begin(seat: int | None) -> None:
            self.ui.begin([self.draft.start, *self.held, e.Offer(offer), e.Turn(seat or 1)], self.ui.home)

        self.ui.open(SeatPicker(self.ui, _("Who rolls next?"), self.draft.state, begin))
