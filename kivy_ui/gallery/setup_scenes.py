"""Stories of getting a game going."""

from collections.abc import Iterator

from companion.rules import events as e
from kivy_ui.gallery.rig import Rig


def setting_up(rig: Rig, players: list[e.Seated]) -> Iterator[str]:
    yield "new-game"
    rig.tap(*(f"colour:{player.colour}" for player in players))
    rig.throw(4, 5)
    yield "new-game-seated"
    rig.tap("starts:red")
    for seat, player in enumerate(players, 1):
        rig.tap(f"card:{seat}")
        for letter in player.name:
            rig.key(letter)
        if seat == 1:
            yield "keyboard"
        rig.tap("done")
    if len(players) < 6:
        rig.tap("all-tiles", "own-offer", "tile:kaja", "tile:ryan")
        yield "offer-picker"
        rig.tap("back")
    yield "deal"
    rig.tap("options")
    yield "house-rules"
    rig.tap("back", "join", "tile:kaja")
    yield "joining"
