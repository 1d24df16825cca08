"""The map during play: buildings, Knights, the robber, and mending any of them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Literal

from companion.i18n import N_, _
from companion.rules import board, maps, turns
from companion.rules import events as e
from companion.rules.state import Board
from companion.words.names import helper_name, seat_name
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Action, Scene
from kivy_ui.scene.theme import PLAYERS
from kivy_ui.screens.card import player_card
from kivy_ui.screens.hexes import MapView, Point, centre_of, draw_board, tip_of
from kivy_ui.screens.palette import MAP_GAP, PANEL, terrain_buttons, token_buttons
from kivy_ui.screens.screen import ROW, BeforePlay, GameScreen

# The least radius at which a finger tells corners, and hexes, apart. Below it the first tap zooms in.
CORNERS_APART, HEXES_APART = 40, 26

Tool = Literal["build", "knight", "robber", "move", "remove", "hex"]
_TOOLS: dict[Tool, tuple[str, str, str]] = {
    "build": (
        N_("Build"),
        icons.filled(icons.PIECE_PATHS["settlement"]),
        N_("Tap a free corner for a settlement, or a settlement for a city."),
    ),
    "knight": (N_("Knight"), icons.SWORD, N_("Tap where the Knight sends the robber.")),
    "robber": (N_("Robber"), icons.ROBBER, N_("Tap where the robber is.")),
    "move": (N_("Move"), icons.MOVE, N_("Tap a building, then its right place.")),
    "remove": (N_("Remove"), icons.ERASE, N_("Tap a building. A city goes back to a settlement.")),
    "hex": (N_("Hex"), icons.HEX, N_("Tap a hex to change its terrain or number.")),
}


@dataclass
class _Map(GameScreen):
    zoom: Point | None = field(default=None, init=False)

    holds_work = True

    def applies(self) -> bool:
        return self.ui.playing and self.ui.state.board is not None

    @property
    def board(self) -> Board:
        assert self.ui.state.board
        return self.ui.state.board

    def _draw_map(self, scene: Scene, lifted: e.Corner | None = None) -> tuple[MapView, Rect]:
        panel, area = scene.area.right(PANEL, MAP_GAP)
        view = MapView(area, self.board.lands, self.board.degrees, zoom=self.zoom)
        draw_board(scene, view, self.ui.state, lifted)
        if self.zoom:
            scene.box(scene.whole.right(PANEL + 14)[0], scene.theme.ground, radius=0)
        return view, panel

    def _pick_corner(
        self, scene: Scene, view: MapView, action: Callable[[e.Corner], object], built: bool = False
    ) -> None:
        dry = (land.hex for land in self.board.lands.values() if land.terrain != "sea")
        corners = self.board.buildings if built else view.corners(dry)
        near = view.radius >= CORNERS_APART
        view.corner_targets(
            scene, corners, lambda corner: self._picked(near, tip_of(corner), partial(action, corner))
        )

    def _pick_hex(self, scene: Scene, view: MapView, action: Callable[[e.Hex], object]) -> None:
        near = view.radius >= HEXES_APART
        view.hex_targets(scene, lambda place: self._picked(near, centre_of(place), partial(action, place)))

    def _picked(self, near: bool, point: Point, action: Action) -> None:
        self.zoom = None if near else point
        if near:
            action()

    def _view_button(self, scene: Scene, rect: Rect) -> None:
        if self.zoom:
            scene.button("unzoom", rect, _("Whole map"), partial(setattr, self, "zoom", None), size=16)
        else:
            turn = partial(self.ui.play, e.TurnMap((self.board.degrees + 30) % 360))
            scene.button("turn", rect, _("Turn"), turn, icon=icons.ROTATE, size=16)

    def _settle(
        self, seat: int, corner: e.Corner, then: Action, *before: e.Event, piece: e.Piece = "settlement"
    ) -> None:
        def warn() -> None:
            then()
            if board.is_crowded(self.board, corner):
                self.ui.say(_("That is next to another building. It stands; Undo takes it back."))

        self.ui.play(*before, e.Build(seat, piece, corner), then=warn)


@dataclass
class Placing(_Map, BeforePlay):
    """The starting settlements, in snake order."""

    def draw(self, scene: Scene) -> None:
        ui, state = self.ui, self.ui.state
        snake = [*state.seats, *reversed(state.seats)]
        placed = min(len(self.board.buildings), len(snake) - 1)
        seat, second = snake[placed], placed >= len(state.players)
        view, panel = self._draw_map(scene)
        self._pick_corner(scene, view, partial(self._place, seat, placed == len(snake) - 1))
        hint, card, tools, later = self.heading(scene, _("Starting settlements"), panel).rows(
            (150, 120, 56, 56)
        )
        if second and not state.rolls:
            text = _("{name}: tap your second settlement, and take your helper: {tile}.")
        else:
            text = (
                _("{name}: tap your second settlement.")
                if second
                else _("{name}: tap your first settlement.")
            )
        scene.text(
            hint, text.format(name=seat_name(state, seat), tile=helper_name(state, seat)), 23, bold=True
        )
        if second:
            player_card(scene, card, state, seat, "", on_turn=True)
        else:
            paint = PLAYERS[state.player(seat).colour]
            scene.box(card, paint.fill)
            scene.icon(card, icons.filled(icons.PIECE_PATHS["settlement"]), paint.ink, 64)
        undo, view_button = tools.columns(2)
        scene.button("undo", undo, _("Undo"), partial(ui.do, ui.session.game.undo), icon=icons.UNDO, size=16)
        self._view_button(scene, view_button)
        scene.button("later", later, _("Later"), ui.home)

    def _place(self, seat: int, last: bool, corner: e.Corner) -> None:
        if corner in self.board.buildings:
            self.ui.say(_("That corner is taken."))
        else:
            self._settle(seat, corner, self.ui.home if last else lambda: None)


@dataclass
class BoardMap(_Map):
    tool: Tool
    seat: int | None = None  # the current player, unless another is chosen
    stays: bool = False  # otherwise one entry leads back to the table
    lifted: e.Corner | None = None

    def draw(self, scene: Scene) -> None:
        view, panel = self._draw_map(scene, self.lifted)
        if self.tool in ("knight", "robber", "hex"):
            self._pick_hex(scene, view, self._tap_hex)
        else:
            self._pick_corner(scene, view, self._tap_corner, built=self.tool != "build" and not self.lifted)
        hint, seats, tools, last = self.heading(scene, _(_TOOLS[self.tool][0]), panel).rows(
            (72, 156, 104, 50)
        )
        scene.text(hint, _(_TOOLS[self.tool][2]), 18, scene.theme.soft)
        if self.tool in ("build", "knight"):
            self._seats(scene, seats)
        for cell, (tool, (label, icon, _hint)) in zip(tools.grid(3, 2), _TOOLS.items(), strict=True):
            scene.icon_button(
                f"tool:{tool}", cell, icon, _(label), partial(self._take, tool), tool == self.tool
            )
        view_button, drop = last.columns(2)
        self._view_button(scene, view_button)
        scene.button(
            "drop",
            drop,
            _("Stop using the board"),
            partial(self.ui.play, e.DropBoard(), then=self.ui.home),
            size=15,
        )

    @property
    def _builder(self) -> int:
        return self.seat or turns.current_seat(self.ui.state)

    def _seats(self, scene: Scene, rect: Rect) -> None:
        state = self.ui.state
        for seat, cell in zip(state.seats, rect.grid(2, 3), strict=False):
            paint, tick = PLAYERS[state.player(seat).colour], icons.TICK if seat == self._builder else ""
            scene.button(
                f"seat:{seat}",
                cell,
                seat_name(state, seat),
                partial(setattr, self, "seat", seat),
                paint=paint,
                icon=tick,
            )

    def _take(self, tool: Tool) -> None:
        self.tool, self.lifted = tool, None

    def _entered(self) -> None:
        self.lifted = None
        if not self.stays:
            self.ui.home()

    def _tap_hex(self, place: e.Hex) -> None:
        if self.tool == "hex":
            self.ui.open(HexEditor(self.ui, place))
            return
        knights = min(99, self.ui.state.player(self._builder).knights + 1)
        played = [e.Knights(self._builder, knights)] if self.tool == "knight" else []
        self.ui.play(*played, e.Robber(place), then=self._entered)

    def _tap_corner(self, corner: e.Corner) -> None:
        ui, here = self.ui, self.board.buildings.get(corner)
        if self.tool == "move":
            self._move(corner)
        elif self.tool == "remove":
            shrunk = here and here.piece == "city"
            ui.play(
                e.Build(here.seat, "settlement", corner) if here and shrunk else e.Remove(corner),
                then=self._entered,
            )
        elif not here:
            self._settle(self._builder, corner, self._entered)
        elif here.piece == "settlement":
            ui.play(e.Build(here.seat, "city", corner), then=self._entered)
        else:
            ui.say(_("That corner is taken."))

    def _move(self, corner: e.Corner) -> None:
        moving = self.board.buildings.get(self.lifted) if self.lifted else None
        if corner in self.board.buildings:
            self.lifted = corner
        elif moving and self.lifted:
            self._settle(moving.seat, corner, self._entered, e.Remove(self.lifted), piece=moving.piece)


@dataclass
class HexEditor(_Map):
    place: e.Hex

    def applies(self) -> bool:
        return super().applies() and self.place in self.board.lands

    def draw(self, scene: Scene) -> None:
        ui, land = self.ui, self.board.lands[self.place]
        view, panel = self._draw_map(scene)
        view.hexagon(scene, self.place, scene.theme.ink, line=6)
        view.hex_targets(scene, partial(setattr, self, "place"))
        terrains, tokens, done = self.heading(scene, _("Change the marked hex."), panel).rows(
            (180, 120, ROW + 12), 14
        )
        terrain_buttons(
            scene,
            terrains,
            dict.fromkeys(maps.BASE.terrains),
            lambda terrain: self._set(terrain, land.number),
        )
        token_buttons(scene, tokens, land.number, partial(self._set, land.terrain))
        scene.button("done", done, _("Done"), ui.back, primary=True)

    def _set(self, terrain: e.Terrain, number: e.Number | None) -> None:
        self.ui.play(e.EditHex(self.place, terrain, None if terrain == "desert" else number))
