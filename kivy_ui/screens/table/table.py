"""The one screen that serves the whole game."""

from companion.i18n import _
from companion.words.narration import tell_turn
from kivy_ui.parts.buttons import ROW
from kivy_ui.parts.card import player_card
from kivy_ui.parts.dice import STRIP, number_strip
from kivy_ui.parts.header import menu_button, status_chips, undo_button
from kivy_ui.parts.tiles import tile_chip
from kivy_ui.presenters.board import map_for
from kivy_ui.presenters.intents import ChangeSettings, Open
from kivy_ui.presenters.places import PlayerScreen, Table
from kivy_ui.presenters.table import turn
from kivy_ui.presenters.table.call import Call
from kivy_ui.presenters.table.cards import cards_in_play
from kivy_ui.presenters.table.stage import stage
from kivy_ui.presenters.view import View
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import NAME_SQUEEZE, Scene
from kivy_ui.screens.table.stage import draw_stage


def draw(scene: Scene, view: View, place: Table) -> None:
    area = scene.area
    call, waiting = stage(view)
    facing = view.settings.screen.face_to_face
    if facing:
        band, area = area.top(28, 2)
        _far_side(scene, band, view, call)
    bar, area = area.top(ROW)
    cards, area = area.top(96 if facing else 120)
    strip, area = area.bottom(STRIP)
    _top_bar(scene, bar, view)
    _cards(scene, cards, view, call)
    if not call.shows_map:  # that needs the height
        offer, area = area.bottom(ROW)
        _offer(scene, offer, view)
    draw_stage(scene, area, view, call, waiting)
    number_strip(scene, strip, view)


def _far_side(scene: Scene, band: Rect, view: View, call: Call) -> None:
    paint = scene.theme.accent if call.urgent else scene.paint()._replace(fill=scene.theme.panel)
    scene.box(band, paint.fill, 8)
    thrown = view.state.roll
    words = f"{thrown.total}  ·  {call.title}" if thrown else call.title
    scene.text(band.inset(10, 0), words, 21, paint.ink, bold=True, align="centre", upside_down=True)


def _top_bar(scene: Scene, bar: Rect, view: View) -> None:
    mute, bar = menu_button(scene, bar, view).right(ROW)
    muted = view.settings.sound.muted
    toggle = ChangeSettings({"sound.muted": not muted})
    scene.button("mute", mute, "", toggle, icon=icons.MUTED if muted else icons.SOUND, chosen=muted)
    undo, bar = bar.right(150)
    undo_button(scene, undo, view)
    if redo := turn.redo(view.position):
        button, bar = bar.right(58)
        scene.icon_button(redo.id, button, icons.REDO, redo.label, redo.intent)
    rect = status_chips(scene, bar, view).inset(4, 0)
    if view.notice and view.notice.in_passing:
        scene.text(rect, view.notice.text, 17, scene.theme.glow)
        return
    if then := turn.paired_next(view.state):
        rect, below = rect.rows((3, 2), 0)
        scene.text(below, then, 15, scene.theme.soft, squeeze=NAME_SQUEEZE)
    scene.text(rect, tell_turn(view.state), 22, bold=True, squeeze=NAME_SQUEEZE)


def _cards(scene: Scene, row: Rect, view: View, call: Call) -> None:
    cards = cards_in_play(view.head)
    for card, rect in zip(cards, row.columns(len(cards), 8), strict=True):
        if card.seat == call.seat:
            scene.box(rect.inset(-4), scene.theme.glow, 14)
        player_card(scene, rect, card)
        scene.target(f"card:{card.seat}", rect, Open(PlayerScreen(card.seat)))


def _offer(scene: Scene, row: Rect, view: View) -> None:
    state = view.state
    if state.board:
        buttons, row = row.right(150)
        build, knight = buttons.columns(2)
        house = icons.filled(icons.PIECE_PATHS["settlement"])
        scene.icon_button("build", build, house, _("Build"), Open(map_for(state, "build")))
        scene.icon_button("knight", knight, icons.SWORD, _("Knight"), Open(map_for(state, "knight")))
    if row.w / len(state.offer) > 80:
        label, row = row.left(58, 2)
        scene.text(label, _("Offer"), 15, scene.theme.soft, align="centre")
    for rect, tile in zip(row.columns(len(state.offer), 5), state.offer, strict=True):
        tile_chip(scene, rect, tile)
