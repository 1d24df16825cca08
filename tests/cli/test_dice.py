"""The `dice` command, as a process."""

import json
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from threading import Timer

import pytest

from kivy_ui.__main__ import main
from tests.hardware.rig import Tower

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
CAPTURES = [json.loads(line) for line in (ROOT / "tests/data/captures.jsonl").read_text().splitlines()]


@contextmanager
def running(*arguments, program=("-m", "kivy_ui")):
    """The command, killed at the end, or sooner if it hangs."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [sys.executable, *program, *map(str, arguments)]
    with subprocess.Popen(command, cwd=ROOT, text=True, bufsize=1, **pipes) as process:
        watchdog = Timer(30, process.kill)
        watchdog.start()
        try:
            yield process
        finally:
            watchdog.cancel()
            process.kill()


@pytest.fixture
def dice(tmp_path, capsys):
    def run(capture, *flags, settings=""):
        (tmp_path / "capture").write_bytes(capture)
        (tmp_path / "settings.toml").write_text(settings)
        status = main(["dice", "--data-dir", str(tmp_path), "--from", str(tmp_path / "capture"), *flags])
        out, err = capsys.readouterr()
        return status, [json.loads(line) for line in out.splitlines()], err

    return run


def events(*rolls):
    return [{"event": "roll", "dice" if isinstance(roll, list) else "total": roll} for roll in rolls]


@pytest.mark.parametrize("capture", CAPTURES, ids=lambda capture: capture["name"])
def test_captures(dice, capture):
    settings = "".join(f"serial.{key} = '{value}'\n" for key, value in capture["settings"].items())
    assert dice(capture["bytes"].encode("latin-1"), settings=settings)[:2] == (0, events(*capture["rolls"]))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_capture_has_no_repeat_filter_and_no_flood(dice, encoding):
    assert dice(("3 4\r\n" * 3000).encode(encoding)) == (0, events(*[[3, 4]] * 3000), "")


def test_a_last_line_that_may_be_cut_is_named_and_not_read(dice):
    status, rolls, err = dice(b"3 4\n5")
    assert (status, rolls, "no line end" in err) == (0, events([3, 4]), True)


@pytest.mark.parametrize(
    ("flags", "settings", "cause"),
    [
        ((), "[serial]\nbuad = 1", "settings.toml: line 2: "),
        (("--config", "absent.toml"), "", "absent.toml: there is no such file"),
        (("--from", "absent.txt"), "", "absent.txt: there is no such file"),
        (("--serial", "COM3"), "", "device path"),
    ],
)
def test_refusals(dice, flags, settings, cause):
    status, rolls, err = dice(b"3 4\n", *flags, settings=settings)
    assert (status, rolls, cause in err) == (1, [], True)


def test_a_live_tower_with_a_repeat_a_toppled_die_and_a_pulled_cable(tmp_path):
    tower = Tower()
    with running("dice", "--data-dir", tmp_path, "--serial", tower.path) as process:
        assert "connected" in process.stderr.readline()
        tower.send(b"3 4\n3 4\n3 5\n")
        assert process.stdout.readline() == '{"event":"roll","dice":[3,4]}\n'
        assert process.stdout.readline() == '{"event":"correct","dice":[3,5]}\n'
        tower.unplug()
        assert "Check the cable" in process.stderr.readline()


PRESSES_FROM_STDIN = """
import sys, threading
from gpiozero import Device
from kivy_ui.__main__ import main
def press():
    for pin in sys.stdin:
        Device.pin_factory.pin(int(pin)).drive_low()
threading.Thread(target=press, daemon=True).start()
main()
"""


def test_buttons_on_mock_pins(tmp_path, monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    (tmp_path / "settings.toml").write_text("gpio.buttons = {undo = 2, total_9 = 3, roll = 4}")
    with running(
        "dice", "--data-dir", tmp_path, "--serial", "off", program=("-c", PRESSES_FROM_STDIN)
    ) as process:
        assert any("pretend" in line for line in process.stderr)
        process.stdin.write("2\n3\n4\n")
        nine, thrown = (json.loads(process.stdout.readline()) for _ in range(2))
        assert [nine] == events(9)
        assert [die in range(1, 7) for die in thrown["dice"]] == [True, True]


def test_devices_load_no_library_that_they_do_not_need():
    script = """
import sys, time
from companion.devices.hub import Devices
from companion.settings import SerialSettings, Settings
devices = Devices(Settings(SerialSettings("off")), print, lambda: None)
devices.start()
while (devices.status().tower.link, devices.status().buttons.gpio) != ("off", "off"):
    time.sleep(0.01)
print({"gpiozero", "tomlkit", "serial.tools", "kivy"} & set(sys.modules))
"""
    with running(program=("-c", script)) as process:
        assert process.stdout.read() == "set()\n"
