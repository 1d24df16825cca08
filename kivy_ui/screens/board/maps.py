"""The map during play: buildings, Knights, the robber, and mending any of them."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import get_args

from msgspec.structs import replace

from companion.i18n import N_, _
from companion.play.commands import UndoLast
from companion.play.gestures import next_to_place
from companion.play.moves import ChangeHex, TurnTheMap
from companion.rules import events as e
from companion.rules.board import is_crowded
from companion.rules.island.geometry import centre_of, tip_of
from companion.rules.island.maps import BARREN
from companion.words.names import seat_name
from kivy_ui.intents import Back, Change, Home, Send, in_order, play
from kivy_ui.navigation import is_seafarers
from kivy_ui.parts.buttons import ROW, choice_button
from kivy_ui.parts.card import player_card
from kivy_ui.parts.card_facts import card
from kivy_ui.parts.heading import heading
from kivy_ui.parts.hexes import HEXES_APART, MapView, board_of, degrees_on, draw_board, mark_corners
from kivy_ui.parts.palette import MAP_GAP, PANEL, terrain_buttons, token_buttons
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Intent, Point, Scene
from kivy_ui.scene.theme import PLAYERS
from kivy_ui.screens.board.entering import saving
from kivy_ui.screens.board.map_taps import fog_of, place_at, placement, tap_corner, tap_hex
from kivy_ui.screens.board.places import BoardMap, HexEditor, OnTheMap, Placing, Tool
from kivy_ui.screens.registry import screen
from kivy_ui.screens.table.presenters.robber import pirate_instead
from kivy_ui.view import View

# The least radius at which a finger tells corners apart. Below it the first tap zooms in.
CORNERS_APART = 40

_TOOLS: dict[Tool, tuple[str, str, str]] = {
    "build": (
        N_("Build"),
        icons.HOUSE,
        N_("Tap a dot for a settlement, or your settlement for a city."),
    ),
    "knight": (N_("Knight"), icons.SWORD, N_("Tap where the Knight sends the robber.")),
    "robber": (N_("Robber"), icons.ROBBER, N_("Tap where the robber is.")),
    "move": (N_("Move"), icons.MOVE, N_("Tap a building, then its right place.")),
    "remove": (N_("Remove"), icons.ERASE, N_("Tap a building. A city goes back to a settlement.")),
    "hex": (N_("Hex"), icons.HEX, N_("Tap a hex to change its terrain or number.")),
    "fog": (N_("Fog"), icons.FOG, N_("Tap where a hex was found.")),
}


def _has_a_board(view: View, _place: OnTheMap) -> bool:
    return view.playing and view.state.board is not None


def _has_more_to_place(view: View, place: Placing) -> bool:
    is_watched = view.snapshot.watch.status == "watching"  # then the camera enters them
    return _has_a_board(view, place) and not is_watched and next_to_place(view.state) is not None


def _is_on_the_map(view: View, place: HexEditor) -> bool:
    lands = board_of(view.state).lands if _has_a_board(view, place) else None
    return lands is not None and (place.hex in lands or place.hex in fog_of(lands))


@screen(Placing, stays_open=_has_more_to_place)
def draw_placing(scene: Scene, view: View, place: Placing) -> None:
    state = view.state
    seat, is_second, request = placement(state)
    map_view, panel = _board(scene, view, place, marks_free_corners=True)
    _pick_corner(scene, map_view, place, _dry_corners(view), partial(place_at, state))
    hint, whose, tools, later = heading(scene, view, _("Starting settlements"), panel).rows(
        (100, 196, 52, 52)
    )
    scene.text(hint, request, 22, bold=True)
    if is_second:
        player_card(scene, whose, card(state, seat)._replace(on_turn=False), None)
    else:
        paint = PLAYERS[state.player(seat).colour]
        scene.box(whose, paint.fill)
        scene.icon(whose, icons.HOUSE, paint.ink, 64)
    undo, view_button = tools.columns(2)
    scene.button("undo", undo, _("Undo"), Send(UndoLast()), icon=icons.UNDO, size=16)
    _view_button(scene, view_button, place)
    scene.button("later", later, _("Later"), Home())


@screen(BoardMap, stays_open=_has_a_board)
def draw_map(scene: Scene, view: View, place: BoardMap) -> None:
    state, whole = view.state, replace(place, zoom=None)
    fog = fog_of(board_of(state).lands) if place.tool == "fog" else []
    anywhere = place.tool == "build" or place.lifted is not None
    map_view, panel = _board(scene, view, place, place.lifted, fog, marks_free_corners=anywhere)
    if place.tool in ("knight", "robber", "hex", "fog"):
        near = map_view.radius >= HEXES_APART
        map_view.hex_targets(scene, lambda spot: _picked(place, near, centre_of(spot), tap_hex(whole, spot)))
    else:
        corners = _dry_corners(view) if anywhere else board_of(state).buildings
        _pick_corner(scene, map_view, place, corners, partial(tap_corner, state, whole))
    title, _icon, advice = _TOOLS[place.tool]
    panel = heading(scene, view, _(title), panel)
    if place.stays:
        _mending_panel(scene, panel, view, place)
        return
    whose, hint, turn = panel.rows((250, 104, 50))
    if place.tool == "robber":
        scene.sign(whose, "robber", 180)
    elif place.tool == "fog":
        scene.icon(whose, icons.FOG, scene.theme.soft, 160)
    else:
        player_card(scene, whose.centred(210, whose.h), card(state, place.seat)._replace(on_turn=False), None)
    scene.text(hint, _(advice), 21, align="centre")
    if place.tool == "build" and is_seafarers(state):
        turn, found = turn.columns(2)
        scene.button("tool:fog", found, _("Found in the fog"), Change(replace(whole, tool="fog")), size=16)
    if pirate := pirate_instead(state, place):
        turn, button = turn.columns((2, 3))
        choice_button(scene, button, pirate, size=16)
    _view_button(scene, turn, place)


def _mending_panel(scene: Scene, panel: Rect, view: View, place: BoardMap) -> None:
    """Draw the tools that mend the map. They are only under Menu > Board, out of the way of building."""
    hint, seats, tools, last = panel.rows((72, 156, 104, 50))
    scene.text(hint, _(_TOOLS[place.tool][2]), 18, scene.theme.soft)
    if place.tool in ("build", "knight"):
        _seats(scene, seats, view, place)
    *cells, save = tools.grid(4, 2, 4)
    board = board_of(view.state)
    scene.icon_button("save", save, icons.SAVE, _("Save"), saving(board.lands.values(), board.degrees))
    for cell, (tool, (label, icon, _hint)) in zip(cells, _TOOLS.items(), strict=True):
        take = Change(replace(place, tool=tool, lifted=None))
        scene.icon_button(f"tool:{tool}", cell, icon, _(label), take, scene.paint(chosen=tool == place.tool))
    view_button, drop = last.columns(2)
    _view_button(scene, view_button, place)
    scene.button("drop", drop, _("Stop using the board"), play(e.DropBoard(), then=Home()), size=15)


@screen(HexEditor, stays_open=_is_on_the_map)
def draw_hex_editor(scene: Scene, view: View, place: HexEditor) -> None:
    land = board_of(view.state).lands.get(place.hex)
    map_view, panel = _board(scene, view, place, fog=[] if land else [place.hex])
    map_view.hexagon(scene, place.hex, scene.theme.ink, line=6)
    map_view.hex_targets(scene, lambda spot: Change(replace(place, hex=spot)))
    title = _("Change the marked hex.") if land else _("What was found?")
    terrains, tokens, done = heading(scene, view, title, panel).rows((220, 112, ROW + 8), 10)
    uncounted = dict.fromkeys(get_args(e.Terrain), 0)
    terrain_buttons(scene, terrains, uncounted, lambda terrain: Send(ChangeHex(place.hex, terrain=terrain)))
    if land and land.terrain not in BARREN:
        token_buttons(scene, tokens, land.number, lambda number: Send(ChangeHex(place.hex, number=number)))
    scene.button("done", done, _("Done"), Back(), primary=True)


def _board(
    scene: Scene,
    view: View,
    place: OnTheMap,
    lifted: e.Corner | None = None,
    fog: Sequence[e.Hex] = (),
    *,
    marks_free_corners: bool = False,
) -> tuple[MapView, Rect]:
    """Draw the map, and return it with the panel beside it."""
    board = board_of(view.state)
    panel, area = scene.area.right(PANEL, MAP_GAP)
    scene.box(area, scene.theme.sea, 14)
    map_view = MapView(area, [*board.lands, *fog], degrees_on(scene, board), zoom=place.zoom)
    for spot in filter(map_view.shows, fog):
        map_view.hexagon(scene, spot, scene.theme.soft, line=2)
    draw_board(scene, map_view, view.state, lifted)
    if marks_free_corners:
        mark_corners(scene, map_view, _free_corners(view))
    if place.zoom:
        scene.box(scene.whole.right(PANEL + 14)[0], scene.theme.ground, radius=0)
    return map_view, panel


def _dry_corners(view: View) -> list[e.Corner]:
    return MapView.corners(land.hex for land in board_of(view.state).lands.values() if land.terrain != "sea")


def _free_corners(view: View) -> list[e.Corner]:
    """The corners at which the distance rule allows a settlement. Any other can be tapped all the same."""
    board = board_of(view.state)
    return [
        corner
        for corner in _dry_corners(view)
        if not (corner in board.buildings or is_crowded(board, corner))
    ]


def _pick_corner(
    scene: Scene,
    map_view: MapView,
    place: OnTheMap,
    corners: Iterable[e.Corner],
    meaning: Callable[[e.Corner], Intent],
) -> None:
    near = map_view.radius >= CORNERS_APART
    map_view.corner_targets(
        scene, corners, lambda corner: _picked(place, near, tip_of(corner), meaning(corner))
    )


def _picked(place: OnTheMap, near: bool, point: Point, intent: Intent) -> Intent:
    if near:
        return in_order(Change(replace(place, zoom=None)), intent)
    return Change(replace(place, zoom=point))


def _view_button(scene: Scene, rect: Rect, place: OnTheMap) -> None:
    if place.zoom:
        scene.button("unzoom", rect, _("Whole map"), Change(replace(place, zoom=None)), size=16)
    else:
        with scene.repeatable():
            scene.button("turn", rect, _("Rotate"), Send(TurnTheMap()), icon=icons.ROTATE, size=16)


def _seats(scene: Scene, rect: Rect, view: View, place: BoardMap) -> None:
    state = view.state
    for seat, cell in zip(state.seats, rect.grid(2, 3), strict=False):
        paint, tick = PLAYERS[state.player(seat).colour], icons.TICK if seat == place.seat else ""
        choose = Change(replace(place, seat=seat))
        scene.button(f"seat:{seat}", cell, seat_name(state, seat), choose, paint=paint, icon=tick)
