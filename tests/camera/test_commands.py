"""`see`, `dice --camera` and `camera-tower`, as installed."""

import json
import os
import select
import struct
import subprocess
import sys
import zlib

import cv2
import pytest

from hardware.camera.sources import HEIGHT, WIDTH
from hardware.tower.protocol import checked_line
from scripts.training.rendering.film import Film, write_film
from scripts.trials.camera_study.pretend_module import PretendModule, as_a_module_sends
from tests.hardware.rig import Tower
from tests.support import COMMAND, run

pytestmark = pytest.mark.slow


def photograph(path, *values):
    film = Film(1)
    film.lay(*values)
    cv2.imwrite(str(path), next(film.wait(1)))
    return path


def lines(text):
    return [json.loads(line) for line in text.splitlines()]


@pytest.fixture(scope="module")
def film(tmp_path_factory):
    path, film = tmp_path_factory.mktemp("film") / "throws.mp4", Film(1)
    one_by_one = [step for face in (6, 4) for step in (film.pick_up(0), film.throw(face), film.wait(1))]
    cocked = film.pick_up(), film.throw(3, 4, cocked=38), film.wait(2)
    again = film.pick_up(1), film.throw(1), film.wait(1)  # the film ends while this die still waits
    write_film(path, [film.turn(2, 2), *one_by_one, *cocked, *again])
    return path


def test_see_prints_a_line_for_each_picture_in_order(tmp_path):
    two, three = photograph(tmp_path / "a.jpg", 5, 3), photograph(tmp_path / "b.png", 1, 6, 6)
    done = run("see", two, three, "--json")
    assert done.returncode == 0
    assert lines(done.stdout) == [
        {"file": str(two), "dice": [3, 5], "why": ""},
        {"file": str(three), "dice": None, "why": "Dice seen: 3, expected: 2"},
    ]
    assert run("see", three, "--dice", 3).stdout == f"{three}: 1 + 6 + 6\n"


def test_see_finds_no_dice_on_an_empty_table(tmp_path):
    assert lines(run("see", photograph(tmp_path / "a.jpg"), "--json").stdout)[0]["dice"] is None


def test_see_takes_one_to_six_dice(tmp_path):
    assert run("see", "a.jpg", "--dice", 7).returncode == 2


def png_that_claims(width, height):
    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    chunks = [header, b"IDAT" + zlib.compress(b""), b"IEND"]
    framed = (
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not a picture"),
        (b"hello", "not a picture"),
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "HEIC"),
        (png_that_claims(20_000, 20_000), "too large"),
    ],
)
def test_a_bad_picture_is_named_and_the_others_are_still_read(tmp_path, content, cause):
    (tmp_path / "bad.png").write_bytes(content)
    done = run("see", tmp_path / "bad.png", photograph(tmp_path / "good.jpg", 1, 2))
    assert done.returncode == 1
    assert done.stderr.startswith(f"{tmp_path / 'bad.png'}: ")
    assert cause in done.stderr
    assert done.stdout.endswith("1 + 2\n")


def test_dice_prints_a_films_rolls_and_ends_with_it(film, tmp_path):
    done = run("dice", "--camera", film, "--data-dir", tmp_path)
    assert done.returncode == 0
    printed = [(line["event"], sorted(line["dice"])) for line in lines(done.stdout)]
    assert printed == [("roll", [2, 2]), ("roll", [4, 6]), ("roll", [1, 3])]
    assert done.stderr.startswith("Dice fell, perhaps")
    assert list(tmp_path.iterdir()) == []


def test_a_film_that_is_cut_off_gives_its_rolls_and_then_an_error(cut_film, tmp_path):
    done = run("dice", "--camera", cut_film, "--data-dir", tmp_path)
    assert lines(done.stdout) == [{"event": "roll", "dice": [2, 2]}]
    assert done.stderr == f"The film ({cut_film}) stops before its end. It is cut off or damaged.\n"
    assert done.returncode == 1


@pytest.mark.parametrize(("content", "cause"), [(None, "no such file"), (b"hello", "no film")])
def test_a_film_that_is_none_is_refused(tmp_path, content, cause):
    if content:
        (tmp_path / "a.mp4").write_bytes(content)
    done = run("dice", "--camera", tmp_path / "a.mp4", "--data-dir", tmp_path)
    assert done.returncode == 1
    assert cause in done.stderr


def test_the_camera_is_a_tower_on_a_serial_port_and_unsure_is_fell(film, tmp_path):
    wire = Tower()
    done = run("camera-tower", "--camera", film, "--to", wire.path, "--data-dir", tmp_path)
    sent = os.read(wire.fd, 4096).decode().split()
    wire.unplug()
    assert done.returncode == 0
    assert sent[:2] == [checked_line(0, "HELLO"), checked_line(1, "ROLL", 2, 2)]
    assert sent[-2] == checked_line(3, "FELL")
    assert sent[-1] in (checked_line(3, "ROLL", 1, 3), checked_line(3, "ROLL", 3, 1))


def test_the_camera_as_a_tower_opens_its_port_again_when_the_cable_comes_back(tmp_path):
    module, film, port = PretendModule(tmp_path), Film(1, (WIDTH, HEIGHT)), tmp_path / "ttyUSB0"
    wire, heard = Tower(port), []
    module.plug_in()
    command = [COMMAND, "camera-tower", "--camera", "module", "--to", port, "--data-dir", tmp_path]
    env = os.environ | {"PATH": module.path, "LANGUAGE": "en"}
    with subprocess.Popen(command, env=env, stderr=subprocess.PIPE, text=True) as tower:
        try:
            module.show(as_a_module_sends([*film.wait(2), *film.turn(2, 2), *film.wait(1)]))
            heard += os.read(wire.fd, 4096).decode().split()
            wire.unplug()
            module.show(as_a_module_sends([*film.turn(3, 3), *film.wait(2)]))
            wire = Tower(port)
            module.show(as_a_module_sends([*film.turn(6, 6), *film.wait(1)]))
            assert select.select([wire.fd], [], [], 30)[0]
            heard += os.read(wire.fd, 4096).decode().split()
        finally:
            tower.terminate()
            module.unplug()
            wire.unplug()
        said = tower.stderr.read()
    assert heard == [checked_line(0, "HELLO"), checked_line(1, "ROLL", 2, 2), checked_line(3, "ROLL", 6, 6)]
    assert f"Nothing is at {port}" in said.partition("is open again")[0]


@pytest.mark.parametrize("command", [["see", "a.jpg"], ["dice", "--camera", "auto"], ["camera-tower"]])
def test_without_the_extra_it_says_what_to_install(tmp_path, command):
    program = "import sys; sys.modules['cv2'] = None; from kivy_ui.__main__ import main; sys.exit(main())"
    arguments = [sys.executable, "-c", program, *command, "--data-dir", tmp_path]
    done = subprocess.run(arguments, capture_output=True, text=True, timeout=60)
    assert done.returncode == 1
    assert "helpers-companion[camera]" in done.stderr
