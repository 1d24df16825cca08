"""A new game: who sits where, who starts, and what lies on offer."""

from functools import partial

from msgspec.structs import replace

from companion.i18n import _
from companion.play.commands import Begin
from companion.rules import events as e
from companion.rules.tiles import TILES
from companion.words.names import COLOURS, player_name
from kivy_ui.parts.buttons import ROW
from kivy_ui.parts.card import player_card
from kivy_ui.parts.header import menu_button, status_chip, trouble_chip
from kivy_ui.parts.heading import heading
from kivy_ui.parts.tiles import number_badge, small_tile
from kivy_ui.presenters import places as p
from kivy_ui.presenters.board import new_board
from kivy_ui.presenters.draft import Draft
from kivy_ui.presenters.intents import Home, Open, Redraft, Send, in_order
from kivy_ui.presenters.table.cards import card
from kivy_ui.presenters.view import View
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Action, Intent, Scene
from kivy_ui.scene.theme import PLAYERS


def draw_seating(scene: Scene, view: View, place: p.Seating) -> None:
    draft, seated = view.draft, view.draft.players
    bar = status_chip(
        scene, trouble_chip(scene, menu_button(scene, scene.area.top(ROW)[0], view), view), view
    )
    body = heading(scene, view, _("New game"), reserve=scene.area.w - bar.w)
    ask, colours, ask_first, first, foot, helpers = body.rows((40, 150, 40, 76, 32, 66))
    scene.text(ask, _("Tap your colours in the order that you sit, clockwise."), 21, align="centre")
    for cell, colour in zip(colours.columns(6, 8), PLAYERS, strict=True):
        _colour(scene, cell, draft, colour)
    enough = len(seated) >= 3
    ink = scene.theme.ink if enough else scene.theme.soft
    scene.text(ask_first, _("Then tap who starts."), 21, ink, align="centre")
    if enough:
        row = first.centred(min(first.w, 190 * len(seated)), first.h)
        for index, (cell, player) in enumerate(zip(row.columns(len(seated), 8), seated, strict=True)):
            start, paint = partial(_start_with, draft, index), PLAYERS[player.colour]
            scene.button(
                f"starts:{player.colour}",
                cell,
                player_name(player),
                start,
                paint=paint,
                icon=icons.TURN,
                size=22,
            )
    else:
        for cell in first.centred(570, first.h).columns(3, 8):
            scene.box(cell, scene.theme.edge, line=1)
    _throw(scene, foot, view, _("For 3 to 6 players. Names come next, if you want them."))
    for cell, tile in zip(helpers._replace(h=helpers.h + 5).columns(len(TILES), 0), TILES, strict=True):
        scene.portrait(cell, tile)


def draw_deal(scene: Scene, view: View, place: p.Deal) -> None:
    draft, state = view.draft, view.draft.state
    body = heading(scene, view, _("Each takes this helper with their second settlement"))
    cards, offer, changes, begin = body.rows((196, 96, 50, 58))
    for seat, rect in enumerate(cards.inset(0, 2).columns(len(state.players), 9), 1):
        player, shown = state.player(seat), card(state, seat)
        rename = Open(p.Keyboard(seat, player.name, player.colour, in_game=False))
        player_card(scene, rect, shown if player.name else shown._replace(detail=_("Tap to name")), rename)
        number_badge(scene, rect.inset(4, 38).top(28)[0].right(28)[0], player.tile)
    tiles, caption = offer.right(min(len(state.offer) * 100, offer.w - 140), 10)
    _throw(scene, caption, view, _("Lay these out sun side up as the offer:"))
    for rect, tile in zip(tiles.columns(len(state.offer), 5), state.offer, strict=True):
        small_tile(scene, rect, tile, numbered=True)
    buttons: list[tuple[str, str, Action]] = []
    if len(draft.free) > len(draft.players):  # otherwise every tile is out, and there is nothing to deal
        buttons = [
            ("deal", _("Deal again"), lambda: Redraft(draft.dealt())),
            ("own-offer", _("We dealt our own"), Open(p.OfferPicker("deal"))),
            ("all-tiles", _("All tiles on offer"), Redraft(replace(draft, offer=draft.free))),
        ]
    buttons.append(("options", _("House rules"), Open(p.OptionsScreen(in_game=False))))
    for cell, (name, label, action) in zip(changes.columns(len(buttons)), buttons, strict=True):
        scene.button(name, cell, label, action, size=17)
    join, with_board, plain = begin.columns((1, 1, 1.2))
    scene.button("join", join, _("Join a game under way"), Open(p.Joining()))
    then_the_board = Send(Begin((draft.start,)), then=Home(new_board(len(draft.players))))
    scene.button(
        "begin-board",
        with_board,
        _("Begin with the board"),
        then_the_board,
        icon=icons.HEX,
        note=_("makes every prompt exact"),
    )
    scene.button("begin", plain, _("Begin"), Send(Begin((draft.start,))), primary=True, size=26)


def _colour(scene: Scene, cell: Rect, draft: Draft, colour: e.Colour) -> None:
    paint, order = PLAYERS[colour], [player.colour for player in draft.players]
    scene.button(f"colour:{colour}", cell, "", Redraft(draft.toggled(colour)), paint=paint)
    name, top = cell.inset(6, 12).bottom(32)
    scene.text(name, _(COLOURS[colour]), 22, paint.ink, bold=True, align="centre")
    if colour in order:
        scene.icon(top, icons.HOUSE, paint.ink, 88)
        scene.text(
            top.centred(48)._replace(y=top.centre[1] - 16),
            str(order.index(colour) + 1),
            38,
            paint.fill,
            bold=True,
            align="centre",
        )
    else:
        scene.icon(top, icons.stroked(icons.PIECE_PATHS["settlement"], 1.5), paint.ink, 60)


def _start_with(draft: Draft, index: int) -> Intent:
    return in_order(Redraft(draft.starting_with(index)), Open(p.Deal()))


def _throw(scene: Scene, rect: Rect, view: View, otherwise: str) -> None:
    """Tables throw to see who starts. Those throws are shown, and are no part of the game."""
    if throw := view.snapshot.unrecorded:
        text = _("Thrown: {total}. It does not count before the game begins.").format(total=throw.total)
        scene.text(rect, text, 19, scene.theme.glow, bold=True, align="centre")
    else:
        scene.text(rect, otherwise, 17, scene.theme.soft, align="centre")
