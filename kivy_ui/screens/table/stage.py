"""The stage in the middle of the table: the roll, one call, and the calls that wait."""

from companion.i18n import _
from companion.rules import events as e
from kivy_ui.parts.buttons import ROW, choice_button
from kivy_ui.parts.dice import roll_face
from kivy_ui.parts.hexes import MapView, draw_board
from kivy_ui.presenters.board import board_of, map_for
from kivy_ui.presenters.intents import Focus, Open, play
from kivy_ui.presenters.table.call import Call
from kivy_ui.presenters.table.turn import rethrow
from kivy_ui.presenters.view import View
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import NAME_SQUEEZE, Scene

SLOTS = 3


def draw_stage(scene: Scene, rect: Rect, view: View, call: Call, waiting: list[Call]) -> None:
    scene.box(rect, scene.theme.panel, 12)
    if call.urgent:
        scene.box(rect, scene.theme.glow, 12, line=3)
    left, words = rect.inset(9, 8).left(100, 12)
    if waiting and len(call.choices) < 5:  # a button for each of six players needs the whole width
        column, words = words.right(132, 14)
        scene.box(Rect(column.x - 8, column.y + 4, 1, column.h - 8), scene.theme.edge, radius=0)
        _waiting(scene, column, waiting)
    _roll(scene, left, view)
    if call.shows_map:
        _robber_map(scene, words, view, call)
        return
    if call.choices:
        row, words = words.bottom(ROW + 2, 2)
        weights = [1.0 if choice.colour else max(10.0, min(len(choice.label), 15)) for choice in call.choices]
        row = row._replace(w=min(row.w, max(230 * len(weights), 11 * len(call.choices[0].label))))
        for cell, choice in zip(row.columns(weights), call.choices, strict=True):
            choice_button(scene, cell, choice, prefix="answer:")
    if call.body:
        title, body = words.centred(words.w, min(words.h, 130)).top(38 if call.choices else 52, 0)
        scene.text(title, call.title, 28, bold=True, squeeze=0.7)
        scene.text(body, call.body, 19, scene.theme.soft, top=True)
    else:
        scene.text(words, call.title, 26, bold=True)


def _roll(scene: Scene, rect: Rect, view: View) -> None:
    thrown = view.state.roll
    if choice := rethrow(view.head):
        button, rect = rect.bottom(ROW + 2, 6)
        choice_button(scene, button, choice, prefix="answer:", size=15)
    rect = rect.centred(rect.w, min(rect.h, 116))
    if half := view.status.half_roll:
        roll_face(scene, rect, f"{half}+?", (half, None))
    elif thrown:
        roll_face(scene, rect, str(thrown.total), thrown.dice)
    else:
        scene.icon(rect, icons.DIE, scene.theme.edge, 68)


def _waiting(scene: Scene, column: Rect, waiting: list[Call]) -> None:
    """Hilda's hint keeps the last slot. With too many calls, the others take turns behind a "more" button."""
    pinned = [call for call in waiting if call.pinned]
    others = [call for call in waiting if not call.pinned]
    room = SLOTS - len(pinned)
    if len(others) > room:
        more = _("+{count} more").format(count=len(others) - room + 1)
        others = [*others[: room - 1], others[room - 1]._replace(chip=(more, ""), urgent=False)]
    slots = column.centred(column.w, min(column.h, 166)).rows(SLOTS, 3)
    for slot, call in [*zip(slots, others, strict=False), *zip(slots[-1:], pinned, strict=False)]:
        scene.box(slot, scene.theme.glow if call.urgent else scene.theme.edge, line=2)
        lines = [line for line in call.chip if line]
        rows = slot.centred(slot.w - 14, 21 * len(lines)).rows(len(lines), 0)
        for row, line, bold in zip(rows, lines, (True, False), strict=False):
            scene.text(row, line, 16, bold=bold, align="centre", squeeze=NAME_SQUEEZE)
        scene.target(f"call:{call.id}", slot, Focus(call.id))


def _robber_map(scene: Scene, rect: Rect, view: View, call: Call) -> None:
    """The map is drawn wide, so that its hexes can be hit although the stage is low."""
    board = board_of(view.state)
    words, area = rect.left(128, 4)
    larger, title = words.bottom(ROW + 2)
    scene.text(title, call.title, 23, bold=True)
    scene.button("answer:map", larger, _("Larger map"), Open(map_for(view.state, "robber")), size=16)
    map_view = MapView(area.inset(0, -4), board.lands, board.degrees, stretch=1.7)
    if map_view.is_legible:
        draw_board(scene, map_view, view.state)
        map_view.hex_targets(scene, lambda place: play(e.Robber(place)))
