"""The menu."""

from companion.i18n import _
from companion.play.commands import ListGames
from kivy_ui.parts.heading import heading
from kivy_ui.presenters import places as p
from kivy_ui.presenters.board import map_entry, map_for
from kivy_ui.presenters.draft import Draft
from kivy_ui.presenters.hardware.camera import hardware_in_use
from kivy_ui.presenters.intents import Home, Lock, Open, Redraft, Send, ShutDown, in_order
from kivy_ui.presenters.view import View
from kivy_ui.scene import icons
from kivy_ui.scene.scene import Intent, Scene
from kivy_ui.scene.theme import SUN, TERRAINS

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
    "games": "hills",
    "regulars": "sea",
    "how-to-play": "fields",
    "preferences": "forest",
    "hardware": "mountains",
    "stick": "gold",
    "shut-down": "hills",
}


def draw(scene: Scene, view: View, place: p.Menu) -> None:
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
            ("fix", _("Fix the game"), icons.PENCIL, Open(p.Fix())),
            ("board", _("Board") if state.board else _("Add the board"), icons.HEX, Open(board)),
            ("lock", _("Lock the screen"), icons.LOCK, Lock()),
            ("end", _("End the game"), icons.FLAG, Open(p.SeatPicker("winner"))),
        ]
    if view.has_game:
        entries += [
            ("history", _("History"), icons.CLOCK, Open(p.History())),
            ("statistics", _("Statistics"), icons.CHART, in_order(Send(ListGames()), Open(p.Statistics()))),
            (
                "new",
                _("New game"),
                icons.PLUS,
                in_order(Send(ListGames()), Redraft(Draft()), Home(p.Seating())),
            ),
        ]
    entries += [
        ("games", _("Past games"), icons.STACK, in_order(Send(ListGames()), Open(p.Games()))),
        ("regulars", _("Regulars"), icons.PEOPLE, in_order(Send(ListGames()), Open(p.Regulars()))),
        ("how-to-play", _("How to play"), icons.BOOK, Open(p.HowToPlay())),
        ("preferences", _("Screen and sound"), icons.SLIDERS, Open(p.Preferences())),
        ("hardware", _("Hardware"), icons.PLUG, Open(hardware_in_use(view))),
    ]
    if view.sticks:
        entries.append(
            ("stick", _("USB stick"), icons.STICK, in_order(Send(ListGames()), Open(p.StickScreen())))
        )
    if view.can_shut_down:
        ask = p.Confirm(_("Shut the Pi down? The game is kept."), _("Shut down"), ShutDown())
        entries.append(("shut-down", _("Shut down"), icons.POWER, Open(ask)))
    return entries
