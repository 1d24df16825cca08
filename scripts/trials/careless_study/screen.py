"""The screen as a player has it: what it shows, and a finger. It works on earlier releases too."""

from typing import NamedTuple

from companion.rules.events import Corner, Hex
from kivy_ui import art
from kivy_ui.gallery.rig import Rig
from kivy_ui.scene.marks import Text


class Card(NamedTuple):
    tile: str
    moon: bool
    is_used: bool


class Screen:
    def __init__(self, rig: Rig) -> None:
        self.rig = rig
        self.called: set[int] = set()  # the seats whose call has had the screen since this was cleared

    @property
    def is_on_the_table(self) -> bool:
        return not self.rig.view.stack

    def card(self, seat: int) -> Card:
        player = self.rig.state.player(seat)
        return Card(player.tile, player.moon, player.owes)

    def numbers(self, seat: int) -> frozenset[int]:
        """Those that the card and the screen for choosing them show."""
        return self.rig.state.player(seat).numbers

    def targets(self) -> list[str]:
        return [target.id for target in self.rig.scene().targets]

    def shows(self, name: str) -> bool:
        return name in self.targets()

    def words(self) -> list[str]:
        return [mark.text for mark in self.rig.scene().marks if isinstance(mark, Text)]

    def shows_the_robber(self) -> bool:
        return any(getattr(mark, "svg", "") == art.drawing("signs/robber") for mark in self.rig.scene().marks)

    def caller(self) -> int | None:
        """The seat whose call on the open roll has the screen."""
        scene = self.rig.scene()
        for piece in scene.pieces:
            if piece.key.startswith("call:") and not piece.key.startswith("call:earlier"):
                words = [mark.text for index in piece.marks if isinstance(mark := scene.marks[index], Text)]
                players = enumerate(self.rig.state.players, 1)
                # The name is the last one written: buttons may name other players.
                named = {player.colour.title(): seat for seat, player in players}
                seat = next(named[word] for word in reversed(words) if word in named)
                self.called.add(seat)
                return seat
        return None

    def tap(self, *names: str) -> bool:
        """Tap the first of them that is on the screen. False if none is."""
        shown = self.targets()
        found = [name for name in names if name in shown][:1]
        self.rig.tap(*found)
        self.caller()
        return bool(found)

    def tap_hex(self, place: Hex) -> None:
        self.tap("answer:map")
        self._tap_on_the_map("hex:{},{}".format(*place))

    def tap_corner(self, corner: Corner) -> None:
        self._tap_on_the_map("corner:{},{},{}".format(*corner))

    def go_to_the_table(self) -> None:
        while not self.is_on_the_table and self.tap("back"):
            pass

    def reach(self, name: str) -> bool:
        """Tap it, after closing whatever hides it."""
        for _attempt in range(4):
            self.go_to_the_table()
            if self.tap(name):
                return True
            if not self.tap("answer:close", "answer:ok"):
                break
        return False

    def reach_for(self, seat: int, button: str) -> bool:
        """Tap a button on the seat's card or, if the card has none, behind it."""
        name = f"{button}:{seat}"
        return self.reach(name) or (self.reach(f"card:{seat}") and self.tap(name))

    def _tap_on_the_map(self, name: str) -> None:
        """On a large map the first tap zooms in."""
        if self.tap(name) and self.shows("unzoom"):
            self.tap(name)
