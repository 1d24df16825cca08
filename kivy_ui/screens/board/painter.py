"""A map of any shape: paint its hexes on a grid with no end, and then give them their tokens."""

import math
from functools import partial
from itertools import pairwise
from typing import get_args

from msgspec.structs import replace

from companion.i18n import _
from companion.rules import events as e
from companion.rules.island.geometry import centre_of
from companion.words.names import TERRAINS as NAMES
from kivy_ui.intents import NOTHING, Change, Open
from kivy_ui.parts.buttons import ROW
from kivy_ui.parts.heading import heading
from kivy_ui.parts.hexes import REACH, MapView, terrain_sign
from kivy_ui.parts.palette import MAP_GAP, PANEL, token_buttons
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Intent, Point, Scene
from kivy_ui.scene.theme import TERRAINS
from kivy_ui.screens.board.entering import has_no_board, lay, saving
from kivy_ui.screens.board.painting import (
    blank_hexes,
    choose,
    hex_to_number,
    number,
    stroke,
    takes_a_token,
    undone,
)
from kivy_ui.screens.board.places import MapPainter, SavedMaps
from kivy_ui.screens.registry import screen
from kivy_ui.view import View

PAN = 3  # radii, for each tap on an arrow
STROKE_STEP = 12  # a quick finger is reported only now and then, and paints all the way between
_ARROWS = {
    "left": (icons.BACK, -1, 0),
    "up": (icons.UP, 0, -1),
    "down": (icons.DOWN, 0, 1),
    "right": (icons.NEXT, 1, 0),
}


@screen(MapPainter, stays_open=has_no_board)
def draw(scene: Scene, view: View, place: MapPainter) -> None:
    panel, area = scene.area.right(PANEL, MAP_GAP)
    scene.box(area, scene.theme.panel, 14)
    grid = MapView.grid(area, place.degrees, place.centre)
    marked = hex_to_number(place, sorted(place.lands, key=partial(_reading_order, grid)))
    if marked and not grid.shows(marked):
        place = replace(place, centre=centre_of(marked))
        grid = MapView.grid(area, place.degrees, place.centre)
    _map(scene, grid, place, marked)
    onward, panel = heading(scene, view, _("The board"), panel).bottom(ROW + 4)
    tools, panel = panel.bottom(ROW)
    arrows, panel = panel.bottom(ROW)
    _arrows(scene, arrows, grid, place)
    _tools(scene, tools, place)
    if place.is_numbering:
        _numbering(scene, panel, onward, place, marked)
    else:
        _painting(scene, panel, onward, place)


def _reading_order(grid: MapView, spot: e.Hex) -> Point:
    """A key that sorts hexes row by row or, where they stand in columns, column by column."""
    x, y = grid.at(centre_of(spot))
    return (round(x), y) if grid.has_columns else (round(y), x)


def _map(scene: Scene, grid: MapView, place: MapPainter, marked: e.Hex | None) -> None:
    for spot in grid.places:
        if spot in place.lands:
            grid.land(scene, place.lands[spot])
        elif not place.is_numbering:
            grid.hexagon(scene, spot, scene.theme.edge, line=1)
    if marked:
        grid.hexagon(scene, marked, scene.theme.ink, line=5)
    first = len(scene.targets)
    grid.hex_targets(scene, partial(choose, place) if place.is_numbering else lambda _spot: NOTHING)
    if not place.is_numbering:
        paint = partial(_stroke, grid, place)
        scene.targets[first:] = [target._replace(drag=paint) for target in scene.targets[first:]]


def _stroke(grid: MapView, place: MapPainter, path: tuple[Point, ...], is_done: bool) -> Intent:
    points = [path[0]]
    for (x, y), (next_x, next_y) in pairwise(path):
        steps = math.ceil(math.dist((x, y), (next_x, next_y)) / STROKE_STEP)
        points += [
            (x + (next_x - x) * step / steps, y + (next_y - y) * step / steps) for step in range(1, steps + 1)
        ]
    centres = {spot: grid.at(centre_of(spot)) for spot in grid.places}
    hexes = [min(centres, key=lambda spot: math.dist(centres[spot], path[0]))]
    # After the first, the finger must come well inside a hex, so that a wobble paints no neighbour.
    hexes += [
        spot
        for spot, centre in centres.items()
        if any(math.dist(centre, point) < 0.62 * grid.radius for point in points)
    ]
    return stroke(place, hexes, is_done)


def _painting(scene: Scene, panel: Rect, onward: Rect, place: MapPainter) -> None:
    hint, brushes = panel.top(60)
    scene.text(
        hint, _("Pick a terrain, then tap or drag over its hexes. Leave fog blank."), 17, scene.theme.soft
    )
    for cell, brush in zip(brushes.grid(3, 3), (*get_args(e.Terrain), None), strict=True):
        pick = Change(replace(place, brush=brush))
        if brush:
            paint = TERRAINS[brush]
            scene.button(f"brush:{brush}", cell, "", pick, paint=paint)
            word, sign = cell.inset(3, 4).bottom(18, 0)
            terrain_sign(scene, sign, brush)
            scene.text(word, _(NAMES[brush]), 15, paint.ink, bold=True, align="centre", squeeze=0.6)
        else:
            scene.icon_button("brush:none", cell, icons.ERASE, _("Rub out"), pick)
        if brush == place.brush:
            scene.box(cell.inset(-3), scene.theme.ink, 13, line=3)
    has_land = any(takes_a_token(place, spot) for spot in place.lands)
    to_tokens = Change(replace(place, is_numbering=True)) if has_land else None
    scene.button("numbers", onward, _("Next: the numbers"), to_tokens, primary=True)


def _numbering(scene: Scene, panel: Rect, onward: Rect, place: MapPainter, marked: e.Hex | None) -> None:
    hint, tokens, again = panel.rows((70, 108, 50))
    blank = blank_hexes(place)
    if marked:
        words, colour = _("Tap the number on the marked hex."), scene.theme.soft
        if blank and place.was_asked_for_numbers:
            words, colour = (
                f"{_('Numbers still missing: {count}.').format(count=blank)} {words}",
                scene.theme.glow,
            )
        scene.text(hint, words, 18, colour)
        token_buttons(scene, tokens, place.lands[marked].number, partial(number, place, marked))
    else:
        scene.text(hint._replace(h=170), _("Does this match the table? Tap any hex to change it."), 21)
    scene.button(
        "paint", again, _("Back to painting"), Change(replace(place, is_numbering=False, chosen=None))
    )
    save, done = onward.columns(2)
    scene.button("save", save, _("Save"), saving(place.lands.values(), place.degrees), icon=icons.SAVE)
    finish = lay(place.lands.values(), place.degrees) if place.lands else None
    if not blank:
        scene.button("done", done, _("Done"), finish, primary=not marked)
    elif place.was_asked_for_numbers:  # some maps have land with no token
        scene.button("leave-blank", done, _("They have none"), finish, size=16)
    else:
        scene.button("done", done, _("Done"), Change(replace(place, was_asked_for_numbers=True, chosen=None)))


def _arrows(scene: Scene, row: Rect, grid: MapView, place: MapPainter) -> None:
    x, y = grid.rect.centre
    with scene.repeatable():
        for cell, (name, (icon, across, down)) in zip(row.columns(4), _ARROWS.items(), strict=True):
            centre = grid.under(x + across * PAN * grid.radius, y + down * PAN * grid.radius)
            pan = Change(replace(place, centre=centre)) if math.hypot(*centre) < REACH else None
            scene.button(f"pan:{name}", cell, "", pan, icon=icon)


def _tools(scene: Scene, row: Rect, place: MapPainter) -> None:
    turn, maps, undo = row.columns(3)
    with scene.repeatable():
        turned = Change(replace(place, degrees=(place.degrees + 30) % 360))
        scene.icon_button("turn", turn, icons.ROTATE, _("Rotate"), turned)
    scene.icon_button("maps", maps, icons.STACK, _("Other map"), Open(SavedMaps()))
    if step_back := undone(place):
        scene.icon_button("step-back", undo, icons.UNDO, _("Undo"), step_back)
