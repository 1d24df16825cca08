"""What only the real process and window can show."""

import json
import signal
import socket
import subprocess
import sys
import time

import pytest

from scripts.dev.virtual_display import virtual_display
from tests.flows.window import SETTLE_SECONDS, Window
from tests.hardware.rig import wait_for
from tests.support import ROOT, run

pytestmark = pytest.mark.slow

FLOOD = """
import os, random
random.seed(1)
while True:
    os.write(1, b"\\xff" + random.randbytes(2000) + b"tick 12345\\n" * 200)
"""


def test_keys_roll_and_undo_and_an_idle_table_draws_no_frame(window):
    window.open()
    window.begin()
    window.enter(lambda: window.xdotool("type", "9"))
    window.enter(lambda: window.xdotool("type", "11"))
    window.enter(lambda: window.xdotool("key", "ctrl+z"))
    window.xdotool("key", "Escape")
    assert (window.status["rolls"], window.status["last_roll"]["total"]) == (1, 9)
    wait_for(lambda: not window.scene["moving"])
    frame = window.scene["frame"]
    time.sleep(2.5)
    assert (window.scene["frame"], window.process.poll()) == (frame, None)


@pytest.mark.parametrize(
    ("rotation", "size", "on_glass"),
    [
        (90, "720x1280", lambda x, y: (y, 1280 - x)),
        (180, "1024x600", lambda x, y: (1024 - x, 600 - y)),
        (270, "720x1280", lambda x, y: (720 - y, x)),
    ],
)
def test_touch_turns_with_the_picture(window, rotation, size, on_glass):
    (window.data / "settings.toml").write_text(f"screen.rotation = {rotation}")
    window.on_glass = on_glass
    window.open("off", "--size", size)
    window.begin()
    window.record("roll:3")
    assert window.status["last_roll"]["total"] == 3


@pytest.mark.parametrize(("settings", "is_landscape"), [("", True), ("screen.rotation = 0", False)])
def test_a_portrait_panel_starts_in_landscape_unless_it_is_set_not_to(tmp_path, settings, is_landscape):
    with virtual_display((720, 1280)) as display:
        window = Window(tmp_path, display)
        (window.data / "settings.toml").write_text(settings)
        try:
            window.open("off", "--fullscreen", "--size", "720x1280", skips_the_check=False)
            assert (window.scene["targets"]["skip"][0] > 720) == is_landscape
            if is_landscape:
                window.on_glass = lambda x, y: (y, 1280 - x)
                window.tap("turn-over")
                window.on_glass = lambda x, y: (720 - y, x)
            window.tap("skip")
            window.see("New game")
            assert not window.scene["pointer"]
            window.xdotool("mousemove", 300, 300, "sleep", 0.5)
            window.tap("menu")
            assert window.scene["pointer"]
        finally:
            window.kill()


def test_a_held_target_looks_pressed_and_a_call_rises_with_no_new_layout(window):
    window.open()
    window.begin()
    x, y = window.scene["targets"]["roll:9"]
    resting = window.picture().getpixel((x - 20, y))
    time.sleep(SETTLE_SECONDS)
    before = window.scene
    window.xdotool("mousemove", "--window", window.id, x, y, "mousedown", 1)
    wait_for(lambda: window.scene["events"] == 2 and not window.scene["moving"])
    after = window.scene
    assert after["pressed"] == "roll:9"
    assert sum(window.picture().getpixel((x - 20, y))) < sum(resting)
    assert after["frame"] - before["frame"] > after["layouts"] - before["layouts"] + 1
    window.xdotool("mouseup", 1)
    wait_for(lambda: window.scene["pressed"] is None)


def test_a_held_key_is_one_press(window):
    window.open()
    window.begin()
    window.enter(lambda: window.xdotool("keydown", "8"))
    time.sleep(2)
    window.xdotool("keyup", "8")
    assert window.status["rolls"] == 1


def test_with_motion_off_a_call_is_one_frame(window):
    (window.data / "settings.toml").write_text("screen.motion = false")
    window.open()
    window.begin()
    wait_for(lambda: window.scene["pressed"] is None)
    frame = window.scene["frame"]
    window.enter(lambda: window.xdotool("type", "9"))
    time.sleep(0.5)
    assert window.scene["frame"] == frame + 1


def test_names_in_chinese_japanese_and_korean_are_drawn_with_a_font_of_the_system(window):
    """A missing glyph is the same box whatever the letter, so these three names would look alike."""
    names = ["Jo李明", "Joさく", "Jo민준"]
    players = [
        {"name": name, "colour": colour} for name, colour in zip(names, ("red", "blue", "green"), strict=True)
    ]
    start = {"event": "start", "format": 1, "players": players, "offer": ["kaja", "ryan", "digur"]}
    (window.folder / "game").write_text(json.dumps(start))
    run("import", window.folder / "game", "--data-dir", window.data)
    window.open()
    drawn = []
    for seat in (1, 2, 3):
        window.tap(f"card:{seat}")
        drawn.append(
            wait_for(lambda: window.scene["screen"] == "PlayerScreen" and window.picture())
            .crop((70, 5, 400, 53))
            .tobytes()
        )
        window.tap("back")
    assert len(set(drawn)) == 3


def test_a_damaged_save_and_faulty_settings_are_told_and_play_goes_on(window, display):
    (window.data / "games.sqlite3").write_bytes(b"junk" * 2000)
    (window.data / "settings.toml").write_text("[serial]\nbuad = 9600")
    window.open(str(window.folder / "no-such-port"))
    window.see("games.sqlite3.damaged-1")
    window.see("Did you mean serial.baud?")
    window.tap("done")
    window.begin()
    window.record("roll:8")
    window.see("Tower lost")
    second = run("--data-dir", window.data, "--serial", "off", env=display)
    assert (second.returncode, "already open" in second.stderr, window.status["rolls"]) == (1, True, 1)


def test_a_settings_file_that_is_named_and_missing_is_told(window):
    window.open("off", "--config", window.folder / "setings.toml")
    window.see("setings.toml: there is no such file.")


def test_the_screen_works_through_a_flood(window, tower):
    window.open(tower.path)
    window.begin()
    with subprocess.Popen([sys.executable, "-c", FLOOD], stdout=tower.fd) as noise:
        try:
            window.tap("menu", "hardware", "details")
            window.see("Unread: ")
            window.tap("back", "back")
            window.record("roll:8")
        finally:
            noise.kill()
    assert window.status["last_roll"]["total"] == 8


def test_the_first_check_does_not_come_back_once_the_window_has_shown_it(window):
    window.open(skips_the_check=False)
    assert window.scene["screen"] == "FirstCheck"
    wait_for(lambda: (window.data / "shelf").exists())
    window.kill()
    window.open(skips_the_check=False)
    assert window.scene["screen"] == "Seating"


def test_systemd_hears_of_the_first_frame_the_loop_and_the_end(window, tmp_path):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(f"\0{tmp_path}")
        systemd.settimeout(15)
        window.open(NOTIFY_SOCKET=f"@{tmp_path}", WATCHDOG_USEC="4000000")
        assert {systemd.recv(99) for _ in range(3)} == {b"READY=1", b"WATCHDOG=1"}
        window.process.send_signal(signal.SIGTERM)
        wait_for(lambda: systemd.recv(99) == b"STOPPING=1")
        assert window.process.wait(15) == 0


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_opens_the_table_outside_the_checkout(window, tmp_path, source):
    venv = tmp_path / "venv"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", venv], check=True)
    pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    wanted = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT], check=True)
        [wanted] = tmp_path.glob("*.whl")
    pins = ["--constraint", ROOT / "scripts/requirements/app.txt"]
    subprocess.run(
        [*pip, "--python", venv / "bin/python", "install", "--no-compile", *pins, wanted], check=True
    )
    window.open(command=venv / "bin/helpers-companion", LANGUAGE="cs")
    window.see("Nová hra")
    assert list(venv.glob("lib/*/site-packages/companion/locales/cs.toml"))
