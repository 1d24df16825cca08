"""Choosing tiles: in an exchange, to catch up, and for the offer."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from companion.i18n import _
from companion.rules import events as e
from companion.rules.state import State
from companion.rules.tiles import HILDA, TILES, in_tile_order
from companion.words.names import helper_name, seat_name
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Scene
from kivy_ui.screens.dice import STRIP, number_strip
from kivy_ui.screens.numbers import NumbersScreen
from kivy_ui.screens.screen import ROW, GameScreen, Screen
from kivy_ui.screens.tiles import tile_choice

if TYPE_CHECKING:
    from kivy_ui.ui import Ui


def _cells(rect: Rect, count: int) -> list[Rect]:
    columns = 2 if count == 4 else 3 if count <= 9 else 4
    return rect.grid(columns, -(-count // columns))


def _offer_numbers(ui: "Ui", seat: int) -> None:
    if ui.state.player(seat).tile == HILDA and not ui.state.board:
        ui.open(NumbersScreen(ui, seat))


def side_switch(scene: Scene, rect: Rect, moon: bool, turn: Callable[[bool], object]) -> None:
    sun_button, moon_button = rect.columns(2)
    scene.button("side:sun", sun_button, _("sun side"), partial(turn, False), chosen=not moon, icon=icons.SUN)
    scene.button("side:moon", moon_button, _("moon side"), partial(turn, True), chosen=moon, icon=icons.MOON)


@dataclass
class ExchangePicker(GameScreen):
    seat: int

    holds_work = True

    def applies(self) -> bool:
        return self.ui.playing and self.ui.state.player(self.seat).owes

    def draw(self, scene: Scene) -> None:
        ui, state = self.ui, self.ui.state
        title = _("{name}: exchange {tile} for…")
        body = self.heading(
            scene, title.format(name=seat_name(state, self.seat), tile=helper_name(state, self.seat))
        )
        strip, body = body.bottom(STRIP)
        note, body = body.bottom(22, 2)
        for cell, tile in zip(_cells(body, len(state.offer)), state.offer, strict=False):
            take = partial(ui.play, e.Exchange(self.seat, tile), then=self._taken)
            tile_choice(scene, cell, tile, take, _(TILES[tile].gist))
        own_turn = state.new_helper_wakes == "own_turn"
        wakes = (
            _("The new helper wakes when your next turn begins.")
            if own_turn
            else _("The new helper wakes after this turn.")
        )
        scene.text(note, wakes, 16, scene.theme.soft, align="centre")
        number_strip(scene, strip, ui)

    def _taken(self) -> None:
        self.ui.home()
        _offer_numbers(self.ui, self.seat)


@dataclass
class HoldPicker(GameScreen):
    """Catching up: "I now hold this tile, this side up"."""

    seat: int
    moon: bool = False
    asleep: bool = False

    holds_work = True

    def draw(self, scene: Scene) -> None:
        state = self.ui.state
        body = self.heading(
            scene, _("{name}: which helper do you hold?").format(name=seat_name(state, self.seat))
        )
        switches, body = body.top(ROW)
        sides, sleep = switches.columns((3, 2), 24)
        side_switch(scene, sides, self.moon, partial(setattr, self, "moon"))
        toggle = partial(setattr, self, "asleep", not self.asleep)
        sign = icons.TICK if self.asleep else icons.RING
        scene.button("asleep", sleep, _("Not awake yet"), toggle, chosen=self.asleep, icon=sign)
        for cell, tile in zip(_cells(body, len(TILES)), TILES, strict=False):
            likely = tile in state.offer or tile == state.player(self.seat).tile
            tile_choice(
                scene, cell, tile, partial(self._hold, tile), _whereabouts(state, tile), picked=likely
            )

    def _hold(self, tile: str) -> None:
        ui, other = self.ui, self.ui.state.holder(tile)

        def held() -> None:
            ui.home(*ui.stack[:-1] if len(ui.stack) > 2 else ())
            if other and other != self.seat:  # that player must have moved on too
                ui.open(HoldPicker(ui, other))
            _offer_numbers(ui, self.seat)

        ui.play(e.Hold(self.seat, tile, "moon" if self.moon else "sun", self.asleep), then=held)


def _whereabouts(state: State, tile: str) -> str:
    if holder := state.holder(tile):
        return seat_name(state, holder)
    return _("On offer") if tile in state.offer else _("In the box")


@dataclass
class OfferPicker(Screen):
    """The table taps the tiles that lie face up."""

    free: list[str]
    least: int
    picked: set[str]
    done: Callable[[tuple[str, ...]], object]

    holds_work = True

    def draw(self, scene: Scene) -> None:
        footer, body = self.heading(scene, _("Tap the tiles that are on offer")).bottom(54)
        for cell, tile in zip(_cells(body, len(self.free)), self.free, strict=False):
            picked = tile in self.picked
            toggle = partial(self.picked.symmetric_difference_update, {tile})
            tile_choice(scene, cell, tile, toggle, _(TILES[tile].short), picked=picked)
            if picked:
                scene.icon(cell.inset(10).bottom(24)[0].right(24)[0], icons.TICK, scene.theme.sun.soft)
        every, count, done = footer.columns(3)
        scene.button("all", every, _("All of them"), partial(self.picked.update, self.free))
        tally = _("Picked: {count}. At least {least}.").format(count=len(self.picked), least=self.least)
        scene.text(count, tally, 17, scene.theme.soft, align="centre")
        enough = len(self.picked) >= self.least
        scene.button(
            "done",
            done,
            _("Done"),
            partial(self.done, in_tile_order(self.picked)) if enough else None,
            primary=True,
        )
