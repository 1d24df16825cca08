"""A new game: who sits where, who starts, and what lies on offer."""

from dataclasses import dataclass, field
from functools import partial
from typing import get_args

from companion.i18n import _
from companion.rules import events as e
from companion.words.names import COLOURS, player_name
from kivy_ui.presenters.draft import Draft
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Action, Scene
from kivy_ui.scene.theme import PLAYERS
from kivy_ui.screens.board_entry import BoardEntry
from kivy_ui.screens.card import player_card
from kivy_ui.screens.header import status_chips
from kivy_ui.screens.joining import Joining
from kivy_ui.screens.keyboard import Keyboard
from kivy_ui.screens.options import OptionsScreen
from kivy_ui.screens.pickers import OfferPicker
from kivy_ui.screens.screen import ROW, Screen
from kivy_ui.screens.tiles import TileScreen, tile_chip


@dataclass
class _Setup(Screen):
    draft: Draft = field(default_factory=Draft)

    holds_work = True

    def records_rolls(self) -> bool:
        return False

    def _throw(self, scene: Scene, rect: Rect, otherwise: str) -> None:
        """Tables throw to see who starts. Those throws are shown, and are no part of the game."""
        if throw := self.ui.snapshot.unrecorded:
            text = _("Thrown: {total}. It does not count before the game begins.").format(total=throw.total)
            scene.text(rect, text, 19, scene.theme.glow, bold=True, align="centre")
        else:
            scene.text(rect, otherwise, 17, scene.theme.soft, align="centre")


@dataclass
class Seating(_Setup):
    def draw(self, scene: Scene) -> None:
        ui, seated = self.ui, self.draft.players
        bar = scene.area.top(ROW)[0]
        if len(ui.stack) == 1:
            menu, bar = bar.right(54)
            scene.button("menu", menu, "", self._menu, icon=icons.MENU)
        bar = status_chips(scene, bar, ui)
        body = self.heading(scene, _("New game"), reserve=scene.area.w - bar.w)
        ask, colours, ask_first, first, foot = body.rows((46, 150, 56, 96, 48))
        scene.text(ask, _("Tap your colours in the order that you sit, clockwise."), 21, align="centre")
        order = [player.colour for player in seated]
        for cell, colour in zip(colours.columns(6, 8), get_args(e.Colour), strict=True):
            self._colour(scene, cell, colour, order.index(colour) + 1 if colour in order else None)
        enough = len(seated) >= 3
        scene.text(
            ask_first.inset(0, 6),
            _("Then tap who starts."),
            21,
            "" if enough else scene.theme.soft,
            align="centre",
        )
        if not enough:
            for cell in first.centred(570, first.h).columns(3, 8):
                scene.box(cell, scene.theme.edge, line=1)
        else:
            row = first.centred(min(first.w, 190 * len(seated)), first.h)
            for index, (cell, player) in enumerate(zip(row.columns(len(seated), 8), seated, strict=True)):
                start = partial(self._start_with, index)
                scene.button(
                    f"starts:{player.colour}",
                    cell,
                    player_name(player),
                    start,
                    paint=PLAYERS[player.colour],
                    icon=icons.TURN,
                    size=22,
                )
        self._throw(scene, foot, _("For 3 to 6 players. Names come next, if you want them."))

    def _colour(self, scene: Scene, cell: Rect, colour: e.Colour, place: int | None) -> None:
        paint = PLAYERS[colour]
        scene.button(f"colour:{colour}", cell, "", partial(self.draft.toggle, colour), paint=paint)
        name, top = cell.inset(6, 12).bottom(32)
        scene.text(name, _(COLOURS[colour]), 22, paint.ink, bold=True, align="centre")
        if place:
            scene.icon(top, icons.dot(12, 12, 12), paint.ink, 64)
            scene.text(top.centred(48), str(place), 38, paint.fill, bold=True, align="centre")
        else:
            scene.icon(top, icons.PLUS, paint.ink, 30)

    def _start_with(self, index: int) -> None:
        self.draft.start_with(index)
        self.ui.open(Deal(self.ui, self.draft))

    def _menu(self) -> None:
        from kivy_ui.screens.menu import Menu  # which in turn starts new games

        self.ui.open(Menu(self.ui))


@dataclass
class Deal(_Setup):
    def draw(self, scene: Scene) -> None:
        ui, draft, state = self.ui, self.draft, self.draft.state
        body = self.heading(scene, _("Each takes this helper with their second settlement"))
        cards, caption, offer, changes, note, begin = body.rows((120, 30, 56, 52, 46, 68))
        for seat, (rect, player) in enumerate(
            zip(cards.columns(len(state.players), 8), state.players, strict=True), 1
        ):
            player_card(scene, rect, state, seat, "" if player.name else _("Tap to name"), on_turn=seat == 1)
            scene.target(f"card:{seat}", rect, partial(self._name, seat, player.name, player.colour))
        scene.text(caption.inset(4, 0), _("Lay these face up as the offer:"), 18, scene.theme.soft)
        for rect, tile in zip(offer.columns(len(state.offer), 5), state.offer, strict=True):
            tile_chip(scene, rect, tile, partial(ui.open, TileScreen(ui, tile)))
        rules = OptionsScreen(ui, len(draft.players), draft.options, partial(setattr, draft, "options"))
        buttons: list[tuple[str, str, Action]] = [
            ("deal", _("Deal again"), draft.deal),
            ("own-offer", _("We dealt our own"), self._own_offer),
            ("all-tiles", _("All tiles on offer"), partial(setattr, draft, "offer", tuple(draft.free))),
            ("options", _("House rules"), partial(ui.open, rules)),
        ]
        if len(draft.free) == len(draft.players):  # every tile is out, so there is nothing to deal
            del buttons[:-1]
        for cell, (name, label, action) in zip(changes.columns(len(buttons)), buttons, strict=True):
            scene.button(name, cell, label, action, size=17)
        self._throw(scene, note, _("Knowing the board is optional. It makes every prompt exact."))
        join, with_board, plain = begin.columns((1, 1, 1.2))
        scene.button("join", join, _("Join a game under way"), lambda: ui.open(Joining(ui, draft)))
        scene.button(
            "begin-board", with_board, _("Begin with the board"), partial(self._begin, True), icon=icons.HEX
        )
        scene.button("begin", plain, _("Begin"), partial(self._begin, False), primary=True, size=26)

    def _name(self, seat: int, name: str, colour: e.Colour) -> None:
        self.ui.open(Keyboard(self.ui, name, colour, partial(self.draft.rename, seat)))

    def _own_offer(self) -> None:
        def dealt(offer: tuple[str, ...]) -> None:
            self.draft.offer = offer
            self.ui.back()

        self.ui.open(OfferPicker(self.ui, self.draft.free, len(self.draft.players), set(), dealt))

    def _begin(self, with_board: bool) -> None:
        ui = self.ui
        ui.begin([self.draft.start], lambda: ui.home(BoardEntry(ui)) if with_board else ui.home())
