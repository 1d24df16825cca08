"""What only the real process and window can show."""

import signal
import socket
import subprocess
import sys
import time

import pytest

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


def test_the_screen_works_through_a_flood(window, tower):
    window.open(tower.path)
    window.begin()
    with subprocess.Popen([sys.executable, "-c", FLOOD], stdout=tower.fd) as noise:
        try:
            window.tap("menu", "hardware")
            window.see("Unread: ")
            window.tap("back", "back")
            window.record("roll:8")
        finally:
            noise.kill()
    assert window.status["last_roll"]["total"] == 8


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
