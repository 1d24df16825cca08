"""Copying the board from the table, or dealing one for it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from companion.i18n import _
from companion.rules import events as e
from companion.rules import maps
from kivy_ui.presenters.board_draft import BoardDraft
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Scene
from kivy_ui.screens.board_map import Placing
from kivy_ui.screens.hexes import MapView
from kivy_ui.screens.palette import MAP_GAP, PANEL, terrain_buttons, token_buttons
from kivy_ui.screens.screen import ROW, BeforePlay


@dataclass
class BoardEntry(BeforePlay):
    draft: BoardDraft = field(init=False)
    earlier: list[BoardDraft] = field(default_factory=list)  # for Undo: nothing is in the game yet
    degrees: int = 0

    holds_work = True

    def __post_init__(self) -> None:
        self.draft = BoardDraft(maps.LARGE if len(self.ui.state.players) > 4 else maps.BASE)

    def draw(self, scene: Scene) -> None:
        draft = self.draft
        panel, area = scene.area.right(PANEL, MAP_GAP)
        self._map(scene, MapView(area, draft.shape.hexes, self.degrees))
        tools, panel = self.heading(scene, _("The board"), panel).bottom(ROW)
        self._tools(scene, tools)
        if draft.cursor is None:
            self._review(scene, panel)
            return
        hint, terrains, tokens = panel.rows((76, 162, 104))
        terrain_buttons(scene, terrains, {**draft.left}, self._step(draft.set_terrain))
        if draft.bare:
            scene.text(
                hint,
                _("Tap the terrain of the marked hex, or deal a fair board to lay out."),
                18,
                scene.theme.soft,
            )
            scene.button(
                "deal", tokens.bottom(60)[0], _("Deal a fair board"), self._step(draft.deal), icon=icons.DIE
            )
        elif draft.wants_spiral or not draft.unnumbered:
            scene.text(hint.columns((3, 2))[0], _("Change the marked hex."), 18, scene.theme.soft)
            scene.button(
                "ok",
                hint.columns((3, 2))[1].inset(0, 10),
                _("OK"),
                partial(setattr, draft, "cursor", None),
                primary=True,
            )
        else:
            scene.text(hint, _("Tap the number on the marked hex."), 18, scene.theme.soft)
        if not draft.bare and not draft.wants_spiral:
            token_buttons(scene, tokens, draft.numbers.get(draft.cursor), self._step(draft.set_number))

    def _map(self, scene: Scene, view: MapView) -> None:
        draft = self.draft
        for place in draft.shape.hexes:
            if place in draft.terrains:
                view.land(scene, draft.land(place))
            else:
                view.hexagon(scene, place, scene.theme.button)
        for place in [draft.cursor] if draft.cursor else draft.spiral_starts if draft.wants_spiral else []:
            view.hexagon(scene, place, scene.theme.ink, line=6)
        view.hex_targets(scene, self._step(draft.tap))

    def _review(self, scene: Scene, panel: Rect) -> None:
        draft = self.draft
        hint, other, main = panel.rows((190, 60, 76))
        if draft.wants_spiral:
            scene.text(hint, _("Tokens in letter order? Tap the marked hex where token A lies."), 21)
            scene.button("by-hand", main, _("They lie in another order"), self._step(draft.number_by_hand))
            return
        scene.text(hint, _("Does this match the table? Tap any hex to change it."), 21)
        scene.button("deal", other, _("Deal a fair board"), self._step(draft.deal), icon=icons.DIE)
        scene.button("done", main, _("Done"), self._done, primary=True, size=22)

    def _tools(self, scene: Scene, row: Rect) -> None:
        turn, size, undo = row.columns(3)
        other = maps.BASE if self.draft.shape is maps.LARGE else maps.LARGE
        scene.icon_button(
            "turn",
            turn,
            icons.ROTATE,
            _("Turn"),
            partial(setattr, self, "degrees", (self.degrees + 30) % 360),
        )
        label = _("Large map") if other is maps.LARGE else _("Small map")
        resize = self._step(partial(setattr, self, "draft", BoardDraft(other)))
        scene.icon_button("size", size, icons.HEX, label, resize)
        if self.earlier:
            scene.icon_button("step-back", undo, icons.UNDO, _("Undo"), self._undo)

    def _step(self, change: Callable[..., object]) -> Callable[..., None]:
        def step(*choice: object) -> None:
            self.earlier.append(self.draft.copy())
            change(*choice)

        return step

    def _undo(self) -> None:
        self.draft = self.earlier.pop()

    def _done(self) -> None:
        ui = self.ui
        lay = e.LayBoard(tuple(map(self.draft.land, self.draft.shape.hexes)))
        ui.play(lay, *[e.TurnMap(self.degrees)] * bool(self.degrees), then=lambda: ui.home(Placing(ui)))
