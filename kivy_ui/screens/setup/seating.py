"""A new game: who sits where, and who starts."""

import random
from functools import partial

from companion.i18n import _
from companion.rules import events as e
from companion.rules.tiles import TILES
from companion.store.totals import Standing
from companion.words.names import player_name
from kivy_ui.draft import Draft
from kivy_ui.intents import Open, Redraft, in_order
from kivy_ui.parts.buttons import ROW
from kivy_ui.parts.header import menu_button, status_chip, trouble_chip
from kivy_ui.parts.heading import heading
from kivy_ui.parts.regulars import everybody, regular_button, seat_of, seating
from kivy_ui.parts.steps import numbered_step
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Intent, Scene
from kivy_ui.scene.theme import PLAYERS, Paint
from kivy_ui.screens.guide.places import HowToPlay
from kivy_ui.screens.league.places import Regulars
from kivy_ui.screens.registry import screen
from kivy_ui.screens.setup.places import Deal, Seating
from kivy_ui.view import View

SHOWN_REGULARS = 12  # in two rows


@screen(Seating)
def draw(scene: Scene, view: View, place: Seating) -> None:
    draft, seated = view.draft, view.draft.players
    bar = status_chip(
        scene, trouble_chip(scene, menu_button(scene, scene.area.top(ROW)[0], view), view), view
    )
    guide, bar = bar.right(170)
    scene.button("how-to-play", guide, _("How to play"), Open(HowToPlay()), icon=icons.BOOK, size=17)
    body = heading(scene, view, _("New game"), reserve=scene.area.w - bar.w)
    known, plain = everybody(view), Paint(scene.theme.ground, scene.theme.ink)
    if known:
        ask, body = body.top(36)
        names, body = body.top(58 * _rows_for(known) - 6)
        colours, ask_first, first, foot = body.rows((130, 38, 68, 30))
        request = _("Tap your names or colours in the order that you sit, clockwise.")
        _regulars(scene, names, draft, known)
    else:
        ask, colours, ask_first, first, foot, helpers = body.rows((40, 150, 40, 76, 32, 66))
        request = _("Tap your colours in the order that you sit, clockwise.")
        for cell, tile in zip(helpers._replace(h=helpers.h + 5).columns(len(TILES), 0), TILES, strict=True):
            scene.portrait(cell, tile)
    for cell, colour in zip(colours.columns(6, 8), PLAYERS, strict=True):
        _colour(scene, cell, draft, colour)
    enough = len(seated) >= 3
    numbered_step(scene, ask, 1, request, plain, 21, bold=not enough)
    later = plain if enough else plain._replace(ink=scene.theme.soft)
    numbered_step(scene, ask_first, 2, _("Who starts?"), later, 21, bold=enough)
    lots, first = first.right(140, 14)
    drawing = partial(_start_with_anyone, draft) if enough else None
    scene.button("starts:random", lots, _("Draw lots"), drawing, primary=True, icon=icons.DIE, size=20)
    for index, cell in enumerate(first.columns(max(3, len(seated)), 6)):
        if enough:
            player, start = seated[index], partial(_start_with, draft, index)
            scene.button(
                f"starts:{player.colour}",
                cell,
                player_name(player),
                start,
                paint=PLAYERS[player.colour],
                size=22,
            )
        else:
            scene.box(cell, scene.theme.edge, line=1)
    _throw(scene, foot, view, _("For 3 to 6 players. Names come next, if you want them."))


def _regulars(scene: Scene, rect: Rect, draft: Draft, known: tuple[Standing, ...]) -> None:
    columns = min(SHOWN_REGULARS // 2, len(known))
    cells = rect.centred(min(rect.w, 190 * columns), rect.h).grid(columns, _rows_for(known))
    if len(known) > SHOWN_REGULARS:
        scene.button("more", cells.pop(), _("More…"), Open(Regulars("seat")))
    for cell, regular in zip(cells, known, strict=False):
        regular_button(scene, cell, regular, seating(draft, regular), seat_of(draft, regular))


def _rows_for(known: tuple[Standing, ...]) -> int:
    return 1 if len(known) <= SHOWN_REGULARS // 2 else 2


def _colour(scene: Scene, cell: Rect, draft: Draft, colour: e.Colour) -> None:
    paint, order = PLAYERS[colour], [player.colour for player in draft.players]
    scene.button(f"colour:{colour}", cell, "", Redraft(draft.toggled(colour)), paint=paint)
    name, top = cell.inset(6, 12).bottom(32)
    player = next((player for player in draft.players if player.colour == colour), e.Seated(colour=colour))
    scene.text(name, player_name(player), 22, paint.ink, bold=True, align="centre", squeeze=0.45)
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
    return in_order(Redraft(draft.starting_with(index)), Open(Deal()))


def _start_with_anyone(draft: Draft) -> Intent:
    return _start_with(draft, random.randrange(len(draft.players)))


def _throw(scene: Scene, rect: Rect, view: View, otherwise: str) -> None:
    """Draw the last throw. Tables throw to see who starts, and those throws are no part of the game."""
    if throw := view.snapshot.unrecorded:
        text = _("Thrown: {total}. It does not count before the game begins.").format(total=throw.total)
        scene.text(rect, text, 19, scene.theme.glow, bold=True, align="centre")
    else:
        scene.text(rect, otherwise, 17, scene.theme.soft, align="centre")
