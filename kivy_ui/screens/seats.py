"""Choosing a player."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from companion.rules.state import State
from companion.words.names import seat_name
from kivy_ui.scene.scene import Scene
from kivy_ui.scene.theme import PLAYERS
from kivy_ui.screens.screen import Screen


@dataclass
class SeatPicker(Screen):
    title: str
    state: State
    choose: Callable[[int | None], object]
    nobody: str = ""  # the label for choosing no one, where that is allowed

    def draw(self, scene: Scene) -> None:
        body, players = self.heading(scene, self.title).inset(0, 6), self.state.players
        if self.nobody:
            footer, body = body.bottom(56, 12)
            scene.button("seat:none", footer, self.nobody, partial(self.choose, None))
        cells = body.grid(2 if len(players) == 4 else 3, 1 if len(players) == 3 else 2, 10)
        for seat, (cell, player) in enumerate(zip(cells, players, strict=False), 1):
            name = seat_name(self.state, seat)
            scene.button(
                f"seat:{seat}", cell, name, partial(self.choose, seat), paint=PLAYERS[player.colour], size=30
            )
