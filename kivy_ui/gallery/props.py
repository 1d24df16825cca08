"""What many of the gallery's stories begin with."""

import random
from collections.abc import Callable, Iterator
from pathlib import Path

from companion.devices.tower import TowerReport
from companion.rules import events as e
from companion.rules.island import maps
from companion.rules.tiles import TILES
from hardware.camera.messages import Photo
from kivy_ui.gallery.rig import Rig
from kivy_ui.intents import ChangeSettings
from kivy_ui.parts.hexes import MapView

Story = Callable[[Rig, list[e.Seated]], Iterator[str]]
TOWER = TowerReport(link="connected", port="/dev/ttyACM0", has_read=True)


def only_for(*sizes: int) -> Callable[[Story], Story]:
    """Tell a story only at tables of so many players, since it would look much the same at the others."""

    def limit(story: Story) -> Story:
        return lambda rig, players: story(rig, players) if len(players) in sizes else iter(())

    return limit


def begin(rig: Rig, players: list[e.Seated], *, all_tiles: bool = False) -> None:
    free = list(TILES)[len(players) :]
    offer = free if all_tiles else [tile for tile in free if tile != "hogni"][: len(players)]
    rig.start(e.Start(e.FORMAT, tuple(players), tuple(offer)))
    rig.pretend(TOWER)


def lay_board(rig: Rig, shape: maps.Map | None = None) -> None:
    """A dealt board with two settlements each, on good corners that keep their distance."""
    seats = list(rig.state.seats)
    lands = maps.deal(shape or (maps.LARGE if len(seats) > 4 else maps.BASE), random.Random(4).shuffle)
    rig.play(e.LayBoard(lands))
    inland = [(q, r, "N") for q, r in (land.hex for land in lands) if r > min(land.hex[1] for land in lands)]
    corners = [corner for corner in MapView.corners(land.hex for land in lands) if corner in inland]
    random.Random(2).shuffle(corners)
    for seat, corner in zip(seats + seats[::-1], corners, strict=False):
        rig.play(e.Build(seat, "settlement", corner))


def rendered_photo(name: str, width: int, height: int) -> Photo:
    return Photo(Path(__file__).with_name(name).read_bytes(), width, height)


def facing(rig: Rig, name: str) -> Iterator[str]:
    rig.do(ChangeSettings({"screen.face_to_face": True}))
    yield f"{name}-face-to-face"
    rig.do(ChangeSettings({"screen.face_to_face": False}))
