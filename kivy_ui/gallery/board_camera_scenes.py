"""A story of the camera that sees the board."""

import random
from collections.abc import Iterator
from typing import cast

from msgspec.structs import replace

from companion.devices.board_camera import BoardReport
from companion.devices.camera import CameraReport
from companion.devices.signals import BoardSighted
from companion.rules import events as e
from companion.rules.island import maps
from hardware.camera.island import Terrain
from hardware.camera.messages import BoardLost, BoardSeen, Preview
from hardware.camera.sight import Pieces, SeenBuilding, SeenHex, Sight
from kivy_ui.gallery.props import begin, only_for, rendered_photo
from kivy_ui.gallery.rig import Rig


def any_sight(shape: maps.Map) -> Sight:
    lands = maps.deal(shape, random.Random(4).shuffle)
    hexes = tuple(SeenHex(land.hex, cast(Terrain, land.terrain), land.number, sure=True) for land in lands)
    desert = next(land.hex for land in lands if land.terrain == "desert")
    return Sight(hexes, Pieces(robber=desert, is_robber_sure=True), 0)


@only_for(4, 6)
def a_watched_board(rig: Rig, players: list[e.Seated]) -> Iterator[str]:
    def report(news: BoardSeen | BoardLost | None) -> None:
        preview = Preview(rendered_photo("board.jpg", 512, 288), ())
        rig.pretend(CameraReport(state="watching", board=BoardReport("watching", news, preview)))

    def see(pieces: Pieces) -> None:
        rig.receive(BoardSighted(BoardSeen(replace(sight, pieces=pieces))))

    sight = any_sight(maps.LARGE if len(players) > 4 else maps.BASE)
    begin(rig, players)
    rig.tap("menu", "board", "camera")
    report(None)
    yield "board-camera-aiming"
    report(BoardLost("no_grid"))
    yield "board-camera-no-grid"
    rig.tap("four-taps")
    for point in ((110, 150), (200, 145)):
        rig.drag(point)
    yield "board-camera-four-taps"
    unsure = tuple(replace(seen, sure=index not in (3, 11)) for index, seen in enumerate(sight.hexes))
    seen = BoardSeen(replace(sight, hexes=unsure), is_first=True, by_taps=True)
    rig.receive(BoardSighted(seen))
    report(seen)
    yield "board-camera-doubts"
    rig.tap("done")
    yield "board-camera-placing"
    first = tuple(
        SeenBuilding(corner, players[0].colour, "settlement", sure=True)
        for corner in ((0, 0, "N"), (0, 1, "S"))
    )
    see(replace(sight.pieces, buildings=first))
    yield "board-camera-entered"
    unclear = replace(
        sight.pieces, buildings=(*first, SeenBuilding((-1, 0, "N"), "white", "settlement", sure=False))
    )
    see(unclear)
    yield "board-camera-whose"
    rig.tap("answer:built-3")
    rig.throw(2, 3)
    rig.play(e.Decline(3))
    see(replace(unclear, robber=(1, 0), is_robber_sure=False))
    yield "board-camera-robber"
    rig.tap("answer:yes")
    rig.receive(BoardSighted(None))
    yield "board-camera-lost"
    rig.pretend(CameraReport(state="watching", board=BoardReport("missing", own_source="webcam")))
    yield "board-camera-second-lost"
    rig.tap("status")
    yield "board-camera-second-remedy"
