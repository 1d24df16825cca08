"""The installed table, with a rendered film of a board and a tray as its only camera."""

import pytest

from companion.rules import events as e
from companion.store.reading import read_game
from companion.store.record import read_record
from hardware.camera.island import clockwise_corners
from scripts.training.rendering.board.film import BoardFilm
from scripts.training.rendering.film import write_film
from tests.hardware.rig import wait_for
from tests.support import run

pytestmark = pytest.mark.slow
SETTING_UP_SECONDS, PAUSE = 22, 3
# White holds Hilda, and starts on two corners of the coast that each touch one hex.
STARTS = {
    "red": ((0, 0, "N"), (0, 0, "S")),
    "blue": ((-2, 1, "N"), (2, -1, "S")),
    "white": ((0, -2, "N"), (0, 2, "S")),
}
NEW = (2, -2)


def test_hilda_is_called_exactly_through_a_new_settlement_and_a_knight_with_no_tap(window, tmp_path):
    film = BoardFilm(6)
    numbers = {place: token.number for place, token in film.box.tokens.items()}
    own, new = numbers[0, -2], numbers[NEW]
    assert new not in (own, numbers[0, 2])

    def throw(total):
        yield from film.in_the_tray(film.tray.turn(total // 2, total - total // 2))
        yield from film.wait(1.5)

    def actions():
        yield film.wait(SETTING_UP_SECONDS)
        for colour, corners in STARTS.items():
            for corner in corners:
                yield film.build(corner, colour)
        yield from (film.wait(PAUSE), throw(own), throw(new))
        yield film.build(clockwise_corners(NEW)[0], "white")
        yield from (film.wait(PAUSE), throw(new), film.move_robber(NEW), film.wait(PAUSE), throw(new))

    write_film(tmp_path / "film.mp4", actions(), film.size)
    window.open("off", "--camera", tmp_path / "film.mp4")
    window.tap("colour:red", "colour:blue", "colour:white", "starts:red")
    taps = window.taps
    window.record("begin-board")
    if wait_for(lambda: {"camera", "by-hand"} & window.scene["targets"].keys()) == {"camera"}:
        window.tap("camera")  # the camera was still starting
    wait_for(lambda: "done" in window.scene["targets"], seconds=60)
    window.record("done")
    assert window.taps - taps <= 3

    calls = []
    for rolls in (1, 2, 3, 4):
        status = wait_for(
            lambda rolls=rolls: (status := window.status)["rolls"] == rolls and status, seconds=90
        )
        saved = len(read_game(window.data).timeline.events)  # a roll is on disk before it is on screen
        scene = wait_for(lambda saved=saved: (scene := window.scene)["events"] >= saved and scene)
        calls.append((status["call"], "answer:use-keep" in scene["targets"]))
    due = {"verdict": "due", "helper": "hilda", "seat": 3, "missing": None}
    quiet = {"verdict": "cannot_apply"}
    assert calls == [(quiet, False), (due, True), (quiet, False), (due, True)]
    (tmp_path / "game.jsonl").write_text(run("export", "--data-dir", window.data).stdout)
    played = read_record(tmp_path / "game.jsonl").timeline.events
    in_play = [
        (type(event), event.source)
        for event in played
        if not isinstance(event, e.Start | e.LayBoard | e.TurnMap)
    ]
    kinds = *[e.Build] * 6, e.Roll, e.Roll, e.Build, e.Roll, e.Robber, e.Roll
    assert in_play == [(kind, "camera") for kind in kinds]
