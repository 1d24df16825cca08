"""The menu."""

from companion.i18n import _
from companion.play.commands import ListGames
from kivy_ui.draft import Draft
from kivy_ui.intents import Home, Lock, Open, Redraft, Send, ShutDown, in_order
from kivy_ui.parts.header import hardware_in_use
from kivy_ui.parts.heading import heading
from kivy_ui.parts.hexes import map_for
from kivy_ui.scene import icons
from kivy_ui.scene.scene import Intent, Scene
from kivy_ui.scene.theme import SUN, TERRAINS
from kivy_ui.screens.board.entering import map_entry
from kivy_ui.screens.guide.places import HowToPlay
from kivy_ui.screens.hardware.places import StickScreen
from kivy_ui.screens.league.places import Games, Regulars, Standings, Statistics, WinnerPicker
from kivy_ui.screens.menu.places import Confirm, Fix, History, Menu, Preferences
from kivy_ui.screens.registry import screen
from kivy_ui.screens.setup.places import Seating
from kivy_ui.view import View

Entry = tuple[str, str, str, Intent]
# Each entry lies on a hex of its own, so that it is found by its colour.
_TERRAIN = {
    "fix": "hills",
    "board": "forest",
    "lock": "mountains",
    "end": "gold",
    "history": "sea",
    "statistics": "pasture",
    "new": "fields",
    "league": "gold",
    "games": "hills",
    "regulars": "sea",
    "how-to-play": "fields",
    "preferences": "forest",
    "hardware": "mountains",
    "stick": "gold",
    "shut-down": "hills",
}


@screen(Menu)
def draw(scene: Scene, view: View, place: Menu) -> None:
    cells = heading(scene, view, _("Menu")).grid(5, 3, 8)
    for cell, (name, label, icon, intent) in zip(cells, _entries(view), strict=False):
        scene.button(name, cell, "", intent, paint=SUN)
        sign, words = cell.inset(5, 6).rows((5, 3), 0)
        scene.icon(sign, icons.filled(icons.HEXAGON), TERRAINS[_TERRAIN[name]].fill, 74)
        scene.icon(sign, icon, TERRAINS[_TERRAIN[name]].ink, 34)
        scene.text(words, label, 19, SUN.ink, bold=True, align="centre")


def _entries(view: View) -> list[Entry]:
    entries: list[Entry] = []
    if view.playing:
        state = view.state
        board = (
            map_for(state, "build", stays=True)
            if state.board
            else map_entry(view, state, view.snapshot.number)
        )
        entries += [
            ("fix", _("Fix the game"), icons.PENCIL, Open(Fix())),
            ("board", _("Board") if state.board else _("Add the board"), icons.HEX, Open(board)),
            ("lock", _("Lock the screen"), icons.LOCK, Lock()),
            ("end", _("End the game"), icons.FLAG, Open(WinnerPicker())),
        ]
    if view.has_game:
        entries += [
            ("history", _("History"), icons.CLOCK, Open(History())),
            ("statistics", _("Statistics"), icons.CHART, in_order(Send(ListGames()), Open(Statistics()))),
            (
                "new",
                _("New game"),
                icons.PLUS,
                in_order(Send(ListGames()), Redraft(Draft()), Home(Seating())),
            ),
        ]
    entries += [
        ("league", _("League"), icons.CUP, in_order(Send(ListGames()), Open(Standings()))),
        ("games", _("Past games"), icons.STACK, in_order(Send(ListGames()), Open(Games()))),
        ("regulars", _("Regulars"), icons.PEOPLE, in_order(Send(ListGames()), Open(Regulars()))),
        ("how-to-play", _("How to play"), icons.BOOK, Open(HowToPlay())),
        ("preferences", _("Screen and sound"), icons.SLIDERS, Open(Preferences())),
        ("hardware", _("Hardware"), icons.PLUG, Open(hardware_in_use(view))),
        ("stick", _("Backup"), icons.STICK, in_order(Send(ListGames()), Open(StickScreen()))),
    ]
    if view.can_shut_down:
        ask = Confirm(_("Shut the Pi down? The game is kept."), _("Shut down"), ShutDown())
        entries.append(("shut-down", _("Shut down"), icons.POWER, Open(ask)))
    return entries
