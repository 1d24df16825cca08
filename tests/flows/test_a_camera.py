"""The installed table, with a rendered film as its camera."""

from pathlib import Path

import pytest

from companion.rules import events as e
from companion.settings import load_settings
from companion.store.record import encode
from scripts.training.rendering.film import Film, write_film
from tests.hardware.rig import wait_for
from tests.support import run, start

pytestmark = pytest.mark.slow


def test_hilda_and_thorolf_are_called_on_the_right_throws_with_no_tap(window, tmp_path):
    record = tmp_path / "game.jsonl"
    record.write_text("\n".join(map(encode, [start(5), e.Numbers(3, (8,))])))
    run("import", record, "--data-dir", window.data)
    film = Film(1)
    turns = [action for dice in ((3, 5), (2, 2), (6, 1)) for action in (film.turn(*dice), film.wait(2))]
    write_film(tmp_path / "film.mp4", [film.wait(3), *turns])
    window.open("off", "--camera", tmp_path / "film.mp4")
    calls = []
    for events in (3, 4, 5):
        scene = wait_for(
            lambda events=events: (scene := window.scene)["events"] == events and scene, seconds=60
        )
        calls.append({"answer:use-keep", "answer:keep"} & scene["targets"].keys())
    assert calls == [set(), {"answer:use-keep"}, {"answer:keep"}]
    window.see("Film ended")
    assert window.status["rolls"] == 3
    assert window.status["prompts"][0] == {"kind": "thorolf", "seat": 5}
    assert "cv2" not in Path(f"/proc/{window.process.pid}/maps").read_text()


def test_a_frame_is_dragged_over_the_live_picture(window, tmp_path):
    write_film(tmp_path / "film.mp4", [Film(1).wait(60)])
    window.open("off", "--camera", tmp_path / "film.mp4")
    window.tap("status")
    x, y = wait_for(lambda: window.scene["targets"].get("frame"), seconds=60)
    red, green, _blue = window.picture().getpixel((x, y + 60))
    assert green > 1.3 * red  # the felt
    to = ("mousemove", "--window", window.id)
    window.xdotool(*to, x - 100, y - 100, "mousedown", 1, "sleep", 0.2, *to, x + 100, y + 100, "sleep", 0.2)
    window.xdotool("mouseup", 1)
    wait_for(lambda: "whole-picture" in window.scene["targets"])
    wait_for((window.data / "settings.toml").exists)
    area = load_settings(window.data / "settings.toml")[0].camera.area
    assert area == pytest.approx((30, 14, 70, 86), abs=1)  # 100 pixels each way, in a picture of 498 by 280
