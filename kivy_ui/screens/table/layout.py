"""How to set a game up again: each tile and its side, the offer, the board, and whose roll it is."""

import math

from companion.i18n import _
from companion.rules.state import State
from companion.rules.tiles import TILES, printed_number
from companion.words.games import day
from companion.words.names import seat_name
from kivy_ui.intents import Back, Dismiss, Home, Open, in_order
from kivy_ui.parts.buttons import ROW
from kivy_ui.parts.card import face_with_side, numbered_cards
from kivy_ui.parts.card_facts import Card, card
from kivy_ui.parts.dice import number_strip
from kivy_ui.parts.header import menu_button, trouble_chip
from kivy_ui.parts.heading import heading
from kivy_ui.parts.hexes import MapView, board_of, degrees_on, draw_board
from kivy_ui.parts.palette import MAP_GAP, PANEL
from kivy_ui.parts.tiles import offer_row
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import NAME_SQUEEZE, Scene
from kivy_ui.scene.theme import PLAYERS
from kivy_ui.screens.registry import screen
from kivy_ui.screens.table.places import Layout, TileScreen, WholeBoard
from kivy_ui.screens.table.presenters.line import next_to_roll
from kivy_ui.view import LAYOUT, View


@screen(Layout, stays_open=lambda view, _place: view.playing)
def draw(scene: Scene, view: View, place: Layout) -> None:
    state, area = view.state, number_strip(scene, view)
    bar = trouble_chip(scene, menu_button(scene, area.top(ROW)[0], view), view)
    title = _("Set the table up like this")
    if view.last_played:
        title = _("Last played on {date}. Set it up like this:").format(date=day(view.last_played))
    body = heading(scene, view, title, area, reserve=area.w - bar.w)
    cards = [card(state, seat)._replace(gains=(), blocked=(), on_turn=False) for seat in state.seats]
    cards = [shown._replace(detail=_side(shown)) for shown in cards]
    if state.board:
        sea, body = body.left(body.h * 0.98, 8)
        scene.box(sea, scene.theme.sea, 14)
        board = board_of(state)
        draw_board(scene, MapView(sea, board.lands, degrees_on(scene, board)), state)
        scene.icon(sea.inset(8).top(26)[0].left(26)[0], icons.PLUS, scene.theme.ink)
        scene.target("map", sea, Open(WholeBoard()))
    footer, body = body.bottom(54)
    done, roller = footer.right(170 if state.board else 260, 10)
    scene.text(roller.inset(4, 0), next_to_roll(state), 24, scene.theme.glow, bold=True, squeeze=NAME_SQUEEZE)
    scene.button("done", done, _("Play on"), in_order(Dismiss(LAYOUT), Home()), primary=True, size=24)
    if state.board:
        _beside_the_board(scene, body, state, cards)
        return
    offer, body = body.bottom(84, 4)
    caption, body = body.bottom(24, 2)
    numbered_cards(scene, body, cards, lambda shown: Open(TileScreen(shown.tile)))
    scene.text(caption.inset(4, 0), _("Lay these out sun side up as the offer:"), 18, align="centre")
    offer_row(scene, offer, state.offer)


@screen(WholeBoard, stays_open=lambda view, _place: view.playing and view.state.board is not None)
def draw_whole_board(scene: Scene, view: View, place: WholeBoard) -> None:
    state, board = view.state, board_of(view.state)
    panel, sea = scene.area.right(PANEL, MAP_GAP)
    scene.box(sea, scene.theme.sea, 14)
    draw_board(scene, MapView(sea, board.lands, degrees_on(scene, board)), state)
    done, body = heading(scene, view, _("The board"), panel).bottom(54)
    holders = (_("Longest road"), board.longest_road), (_("Largest army"), board.largest_army)
    *rows, note = body.rows((1, 1, 2))
    for row, (award, seat) in zip(rows, holders, strict=True):
        title, name = row.inset(2, 8).rows(2, 0)
        scene.text(title, award, 18, scene.theme.soft)
        scene.text(name, seat_name(state, seat) if seat else "–", 24, bold=True, squeeze=NAME_SQUEEZE)
    scene.text(note, _("Roads and the cards in hand are not stored."), 18, scene.theme.soft)
    scene.button("done", done, _("Done"), Back(), primary=True)


def _side(shown: Card) -> str:
    return _("moon side") if shown.moon else _("sun side")


def _beside_the_board(scene: Scene, rect: Rect, state: State, cards: list[Card]) -> None:
    offer, grid = rect.bottom(84)
    for cell, shown in zip(grid.grid(2, math.ceil(len(cards) / 2)), cards, strict=False):
        paint = PLAYERS[shown.colour]
        scene.box(cell, paint.fill)
        picture, words = cell.inset(4).centred(cell.w - 8, min(cell.h - 8, 62)).left(min(cell.h - 8, 62), 6)
        face_with_side(scene, picture, shown)
        name, tile, side = words.rows(3, 0)
        if shown.longest_road:
            road, tile = tile.right(20, 2)
            scene.icon(road, icons.ROAD, paint.ink)
        if knights := state.player(shown.seat).knights:
            count, side = side.right(34, 2)
            sword, count = count.left(16, 1)
            scene.icon(sword, icons.SWORD, paint.ink)
            scene.text(count, str(knights), 16, paint.ink, bold=True)
        points, name = name.right(34, 2)
        star, points = points.left(16, 1)
        scene.icon(star, icons.STAR, paint.ink, 14)
        scene.text(points, str(shown.points), 16, paint.ink, bold=True)
        scene.text(name, shown.name, 17, paint.ink, bold=True, squeeze=NAME_SQUEEZE)
        scene.text(tile, _numbered(shown.tile), 16, paint.ink)
        scene.text(side, shown.detail, 16, paint.ink)
    scene.box(offer, scene.theme.panel)
    tiles = ", ".join(_numbered(tile).replace(" ", "\N{NO-BREAK SPACE}") for tile in state.offer)
    scene.text(offer.inset(10, 3), _("On offer, sun side up: {tiles}").format(tiles=tiles), 19)


def _numbered(tile: str) -> str:
    return f"{TILES[tile].name} ({printed_number(tile)})"
