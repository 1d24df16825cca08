"""Copying the board from the table, or dealing one for it."""

from msgspec.structs import replace

from companion.i18n import _
from kivy_ui.intents import Change, Home, Open, in_order
from kivy_ui.parts.buttons import ROW
from kivy_ui.parts.heading import heading
from kivy_ui.parts.hexes import MapView
from kivy_ui.parts.palette import MAP_GAP, PANEL, terrain_buttons, token_buttons
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Scene
from kivy_ui.screens.board.draft import BoardDraft
from kivy_ui.screens.board.entering import has_no_board, lay, saving, switching_on
from kivy_ui.screens.board.places import BoardCamera, BoardEntry, SavedMaps
from kivy_ui.screens.registry import screen
from kivy_ui.view import View


@screen(BoardEntry, stays_open=has_no_board)
def draw(scene: Scene, view: View, place: BoardEntry) -> None:
    panel, area = scene.area.right(PANEL, MAP_GAP)
    scene.box(area, scene.theme.sea, 14)
    _map(scene, MapView(area, place.draft.shape.hexes, place.degrees), place)
    tools, panel = heading(scene, view, _("The board"), panel).bottom(ROW)
    _tools(scene, tools, place)
    if place.draft.cursor is None:
        _review(scene, panel, view, place)
    else:
        _marked_hex(scene, panel, view, place)


def _step(place: BoardEntry, draft: BoardDraft) -> Change:
    return Change(replace(place, draft=draft, earlier=(*place.earlier, place.draft)))


def _map(scene: Scene, map_view: MapView, place: BoardEntry) -> None:
    draft = place.draft
    for spot in draft.shape.hexes:
        if spot in draft.terrains:
            map_view.land(scene, draft.land(spot))
        else:
            map_view.hexagon(scene, spot, scene.theme.panel)
    for spot in draft.marked:
        map_view.hexagon(scene, spot, scene.theme.glow, line=6)
    for spot in () if draft.wants_spiral else draft.doubtful:
        map_view.question_mark(scene, spot)
    map_view.hex_targets(scene, lambda spot: _step(place, draft.tapped(spot)))


def _marked_hex(scene: Scene, panel: Rect, view: View, place: BoardEntry) -> None:
    draft, soft = place.draft, scene.theme.soft
    hint, terrains, tokens = panel.rows((76, 162, 104))
    terrain_buttons(scene, terrains, draft.left, lambda terrain: _step(place, draft.with_terrain(terrain)))
    if draft.bare:
        scene.text(hint, _("Tap the terrain of the marked hex, or deal a fair board to lay out."), 18, soft)
        camera, deal = tokens.rows(2, 6)
        _camera_button(scene, camera, view, _("Read it with the camera"))
        _deal_button(scene, deal, place)
    elif draft.wants_spiral or not draft.unnumbered:
        words, button = hint.columns((3, 2))
        scene.text(words, _("Change the marked hex."), 18, soft)
        unmark = Change(replace(place, draft=draft.checked()))
        scene.button("ok", button.inset(0, 10), _("OK"), unmark, primary=True)
    else:
        scene.text(hint, _("Tap the number on the marked hex."), 18, soft)
    if draft.cursor and not draft.bare and not draft.wants_spiral:
        current = draft.numbers.get(draft.cursor)
        token_buttons(scene, tokens, current, lambda number: _step(place, draft.with_number(number)))


def _review(scene: Scene, panel: Rect, view: View, place: BoardEntry) -> None:
    hint, other, main = panel.rows((190, 60, 76))
    if place.draft.wants_spiral:
        scene.text(hint, _("Tokens in letter order? Tap the marked hex where token A lies."), 21)
        by_hand = _step(place, place.draft.numbered_by_hand())
        scene.button("by-hand", main, _("They lie in another order"), by_hand)
        return
    scene.text(hint, _to_check(place.draft), 21)
    if place.draft.was_seen:
        _camera_button(scene, other, view, _("Read it again"))
    else:
        _deal_button(scene, other, place)
    save, done = main.columns(2)
    scene.button("save", save, _("Save"), saving(place.draft.lands, place.degrees), icon=icons.SAVE)
    scene.button("done", done, _("Done"), lay(place.draft.lands, place.degrees), primary=True, size=22)


def _to_check(draft: BoardDraft) -> str:
    if draft.doubtful:
        return _("The camera is not sure of the marked hexes. Tap any hex that is wrong.")
    if draft.was_dealt:
        return _("Lay the board out like this. Tap any hex to change it.")
    return _("Does this match the table? Tap any hex to change it.")


def _camera_button(scene: Scene, rect: Rect, view: View, label: str) -> None:
    scene.button(
        "camera", rect, label, in_order(switching_on(view), Home(BoardCamera())), icon=icons.CAMERA, size=17
    )


def _deal_button(scene: Scene, rect: Rect, place: BoardEntry) -> None:
    scene.button(
        "deal", rect, _("Deal a fair board"), lambda: _step(place, place.draft.dealt()), icon=icons.DIE
    )


def _tools(scene: Scene, row: Rect, place: BoardEntry) -> None:
    turn, size, maps, undo = row.columns((1, 1.45, 1.4, 1.5), 2)
    turned = Change(replace(place, degrees=(place.degrees + 30) % 360))
    with scene.repeatable():
        scene.icon_button("turn", turn, icons.ROTATE, _("Rotate"), turned)
    label = _("Small map") if place.draft.is_large else _("Large map")
    resized = _step(place, BoardDraft.blank(large=not place.draft.is_large))
    scene.icon_button("size", size, icons.HEX, label, resized)
    scene.icon_button("maps", maps, icons.STACK, _("Other map"), Open(SavedMaps()))
    if place.earlier:
        undone = Change(replace(place, draft=place.earlier[-1], earlier=place.earlier[:-1]))
        scene.icon_button("step-back", undo, icons.UNDO, _("Undo"), undone)
