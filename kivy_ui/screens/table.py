"""The one screen that serves the whole game."""

from dataclasses import dataclass
from functools import partial

from companion.i18n import _
from companion.rules import turns
from companion.rules.prompts import if_kept, prompts
from companion.words.names import seat_name
from companion.words.narration import tell_turn
from kivy_ui.presenters.call import Call
from kivy_ui.presenters.cards import card_status
from kivy_ui.presenters.stage import stage
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import NAME_SQUEEZE, Scene
from kivy_ui.screens.board_map import BoardMap
from kivy_ui.screens.card import player_card
from kivy_ui.screens.dice import STRIP, number_strip
from kivy_ui.screens.header import status_chips, undo_button
from kivy_ui.screens.menu import Menu
from kivy_ui.screens.player import PlayerScreen
from kivy_ui.screens.screen import ROW, GameScreen
from kivy_ui.screens.stage import draw_stage
from kivy_ui.screens.tiles import TileScreen, tile_chip


@dataclass
class Table(GameScreen):
    def draw(self, scene: Scene) -> None:
        ui, area = self.ui, scene.area
        call, waiting = stage(ui)
        facing = ui.settings.screen.face_to_face
        if facing:
            band, area = area.top(28, 2)
            self._far_side(scene, band, call)
        bar, area = area.top(ROW)
        cards, area = area.top(96 if facing else 120)
        strip, area = area.bottom(STRIP)
        self._top_bar(scene, bar)
        self._cards(scene, cards, call)
        if call.id != "robber":  # its map needs the height
            offer, area = area.bottom(ROW)
            self._offer(scene, offer)
        draw_stage(scene, area, ui, call, waiting)
        number_strip(scene, strip, ui)

    def _far_side(self, scene: Scene, band: Rect, call: Call) -> None:
        paint = scene.theme.accent if call.urgent else scene.paint()._replace(fill=scene.theme.panel)
        scene.box(band, paint.fill, 8)
        thrown = self.ui.state.roll
        words = f"{thrown.total}  ·  {call.title}" if thrown else call.title
        scene.text(band.inset(10, 0), words, 21, paint.ink, bold=True, align="centre", upside_down=True)

    def _top_bar(self, scene: Scene, bar: Rect) -> None:
        ui = self.ui
        menu, bar = bar.right(54)
        if ui.locked:
            scene.button("unlock", menu, "", lambda: None, icon=icons.LOCK, chosen=True)
        else:
            scene.button("menu", menu, "", lambda: ui.open(Menu(ui)), icon=icons.MENU)
        mute, bar = bar.right(ROW)
        muted = ui.settings.sound.muted
        toggle = partial(ui.change_settings, {"sound.muted": not muted})
        scene.button("mute", mute, "", toggle, icon=icons.MUTED if muted else icons.SOUND, chosen=muted)
        undo, bar = bar.right(150)
        undo_button(scene, undo, ui)
        if ui.position.undone:
            redo, bar = bar.right(58)
            scene.icon_button("redo", redo, icons.REDO, _("Redo"), partial(ui.do, ui.session.game.redo))
        self._whose_turn(scene, status_chips(scene, bar, ui).inset(4, 0))

    def _whose_turn(self, scene: Scene, rect: Rect) -> None:
        state = self.ui.state
        if turns.is_paired(state, state.turn + 1):
            rect, below = rect.rows((3, 2), 0)
            name = seat_name(state, turns.seat_of(state, state.turn + 1))
            then = _("then {name} (paired)").format(name=name)
            scene.text(below, then, 15, scene.theme.soft, squeeze=NAME_SQUEEZE)
        scene.text(rect, tell_turn(state), 22, bold=True, squeeze=NAME_SQUEEZE)

    def _cards(self, scene: Scene, row: Rect, call: Call) -> None:
        ui, state, head = self.ui, self.ui.state, self.ui.position.head
        due = prompts(state) + if_kept(state)
        for seat, rect in enumerate(row.columns(len(state.players), 8), 1):
            if seat == call.seat:
                scene.box(rect.inset(-4), scene.theme.glow, 14)
            status = card_status(head, seat, due)
            player_card(scene, rect, state, seat, status, on_turn=seat == turns.current_seat(state))
            scene.target(f"card:{seat}", rect, partial(ui.open, PlayerScreen(ui, seat)))

    def _offer(self, scene: Scene, row: Rect) -> None:
        ui, offer = self.ui, self.ui.state.offer
        if ui.state.board:
            buttons, row = row.right(150)
            build, knight = buttons.columns(2)
            house = icons.filled(icons.PIECE_PATHS["settlement"])
            scene.icon_button("build", build, house, _("Build"), lambda: ui.open(BoardMap(ui, "build")))
            scene.icon_button(
                "knight", knight, icons.SWORD, _("Knight"), lambda: ui.open(BoardMap(ui, "knight"))
            )
        if row.w / len(offer) > 80:
            label, row = row.left(58, 2)
            scene.text(label, _("Offer"), 15, scene.theme.soft, align="centre")
        for rect, tile in zip(row.columns(len(offer), 5), offer, strict=True):
            tile_chip(scene, rect, tile, partial(ui.open, TileScreen(ui, tile)))
