"""The menu."""

from dataclasses import dataclass
from functools import partial

from companion.i18n import _
from companion.rules import events as e
from hardware import power
from kivy_ui.scene import icons
from kivy_ui.scene.scene import Action, Scene
from kivy_ui.screens.board_entry import BoardEntry
from kivy_ui.screens.board_map import BoardMap
from kivy_ui.screens.confirm import Confirm
from kivy_ui.screens.fix import Fix
from kivy_ui.screens.games import Games
from kivy_ui.screens.hardware import Hardware
from kivy_ui.screens.history import History
from kivy_ui.screens.preferences import Preferences
from kivy_ui.screens.screen import Screen
from kivy_ui.screens.seats import SeatPicker
from kivy_ui.screens.setup import Seating
from kivy_ui.screens.statistics import Statistics

Entry = tuple[str, str, str, Action]


@dataclass
class Menu(Screen):
    def draw(self, scene: Scene) -> None:
        cells = self.heading(scene, _("Menu")).grid(4, 3, 8)
        for cell, (name, label, icon, action) in zip(cells, self._entries(), strict=False):
            scene.button(name, cell, label, action, icon=icon, size=19)

    def _entries(self) -> list[Entry]:
        ui = self.ui
        entries: list[Entry] = []
        if ui.playing:
            entries += [
                ("fix", _("Fix the game"), icons.PENCIL, lambda: ui.open(Fix(ui))),
                ("board", _("Board") if ui.state.board else _("Add the board"), icons.HEX, self._board),
                ("lock", _("Lock the screen"), icons.LOCK, self._lock),
                ("end", _("End the game"), icons.FLAG, self._end),
            ]
        if ui.snapshot.position:
            entries += [
                ("history", _("History"), icons.CLOCK, lambda: ui.open(History(ui))),
                ("statistics", _("Statistics"), icons.CHART, lambda: ui.with_games(Statistics)),
                ("new", _("New game"), icons.PLUS, lambda: ui.home(Seating(ui))),
            ]
        entries += [
            ("games", _("Past games"), icons.STACK, lambda: ui.with_games(Games)),
            ("preferences", _("Screen and sound"), icons.SLIDERS, lambda: ui.open(Preferences(ui))),
            ("hardware", _("Hardware"), icons.PLUG, lambda: ui.open(Hardware(ui))),
        ]
        if power.can_shut_down():
            shut_down = Confirm(ui, _("Shut the Pi down? The game is kept."), _("Shut down"), self._shut_down)
            entries.append(("shut-down", _("Shut down"), icons.POWER, partial(ui.open, shut_down)))
        return entries

    def _board(self) -> None:
        self.ui.open(BoardMap(self.ui, "build", stays=True) if self.ui.state.board else BoardEntry(self.ui))

    def _lock(self) -> None:
        self.ui.locked = True
        self.ui.home()

    def _end(self) -> None:
        ui = self.ui
        ui.open(
            SeatPicker(
                ui, _("Who won?"), ui.state, lambda seat: ui.play(e.End(seat), then=ui.home), _("No winner")
            )
        )

    def _shut_down(self) -> None:
        self.ui.back()
        self.ui.say(
            _("Shutting down…") if power.shut_down() else _("The Pi could not be shut down from here.")
        )
