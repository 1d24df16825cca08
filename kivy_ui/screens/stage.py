"""The stage in the middle of the table: the roll, one call, and the calls that wait."""

from functools import partial
from typing import TYPE_CHECKING

from companion.i18n import _
from companion.play.gestures import replaceable_total
from companion.rules import events as e
from kivy_ui.presenters.call import Call
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import NAME_SQUEEZE, Scene
from kivy_ui.screens.board_map import BoardMap
from kivy_ui.screens.dice import roll_face
from kivy_ui.screens.hexes import MapView, draw_board
from kivy_ui.screens.screen import ROW

if TYPE_CHECKING:
    from kivy_ui.ui import Ui

SLOTS = 3


def draw_stage(scene: Scene, rect: Rect, ui: "Ui", call: Call, waiting: list[Call]) -> None:
    scene.box(rect, scene.theme.panel, 12)
    if call.urgent:
        scene.box(rect, scene.theme.glow, 12, line=3)
    left, words = rect.inset(9, 8).left(100, 12)
    if waiting and len(call.choices) < 5:  # a button for each of six players needs the whole width
        column, words = words.right(132, 14)
        scene.box(Rect(column.x - 8, column.y + 4, 1, column.h - 8), scene.theme.edge, radius=0)
        _waiting(scene, column, ui, waiting)
    _roll(scene, left, ui)
    if call.id == "robber":
        _robber_map(scene, words, ui, call)
        return
    if call.choices:
        row, words = words.bottom(ROW + 2, 2)
        weights = [1.0 if choice.paint else max(10.0, min(len(choice.label), 15)) for choice in call.choices]
        row = row._replace(w=min(row.w, max(230 * len(weights), 11 * len(call.choices[0].label))))
        for cell, choice in zip(row.columns(weights), call.choices, strict=True):
            scene.button(
                f"answer:{choice.id}",
                cell,
                choice.label,
                choice.action,
                primary=choice.primary,
                paint=choice.paint,
            )
    if call.body:
        title, body = words.centred(words.w, min(words.h, 130)).top(38 if call.choices else 52, 0)
        scene.text(title, call.title, 28, bold=True, squeeze=0.7)
        scene.text(body, call.body, 19, scene.theme.soft, top=True)
    else:
        scene.text(words, call.title, 26, bold=True)


def _roll(scene: Scene, rect: Rect, ui: "Ui") -> None:
    thrown = ui.state.roll
    if replaced := replaceable_total(ui.position.head):
        button, rect = rect.bottom(ROW + 2, 6)
        note = _("replaces {total}").format(total=replaced)
        scene.button("answer:rethrow", button, _("Re-throw"), ui.answer([e.Rethrow()]), note=note, size=15)
    rect = rect.centred(rect.w, min(rect.h, 116))
    if half := ui.status.half_roll:
        roll_face(scene, rect, f"{half}+?", (half, None))
    elif thrown:
        roll_face(scene, rect, str(thrown.total), thrown.dice)
    else:
        scene.icon(rect, icons.DIE, scene.theme.edge, 68)


def _waiting(scene: Scene, column: Rect, ui: "Ui", waiting: list[Call]) -> None:
    """Hilda's hint keeps the last slot. With too many calls, the others take turns behind a "more" button."""
    pinned = [call for call in waiting if call.id == "blocked"]
    others = [call for call in waiting if call.id != "blocked"]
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
        scene.target(f"call:{call.id}", slot, partial(setattr, ui, "focus", call.id))


def _robber_map(scene: Scene, rect: Rect, ui: "Ui", call: Call) -> None:
    """The map is drawn wide, so that its hexes can be hit although the stage is low."""
    assert ui.state.board
    words, area = rect.left(128, 4)
    larger, title = words.bottom(ROW + 2)
    scene.text(title, call.title, 23, bold=True)
    scene.button("answer:map", larger, _("Larger map"), lambda: ui.open(BoardMap(ui, "robber")), size=16)
    view = MapView(area.inset(0, -4), ui.state.board.lands, ui.state.board.degrees, stretch=1.7)
    if view.is_legible:
        draw_board(scene, view, ui.state)
        view.hex_targets(scene, lambda place: ui.play(e.Robber(place)))
