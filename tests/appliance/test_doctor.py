"""The doctor on a pretend Pi made of plain files: sound at first, then broken in one way at a time."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from companion.doctor import files, pins, screen
from companion.doctor.examination import examine
from companion.doctor.host import Account, Host
from companion.paths import Paths
from hardware.displays import panel
from hardware.gpio.probe import Header

pytestmark = pytest.mark.slow

DATA = "var/lib/helpers-companion"
SYSTEMCTL = "#!/bin/sh\necho UnitFileState={}; echo ActiveState={}; echo NRestarts={}\n"
PINS = "[gpio.buttons]\nundo = 23\n"
SOUND_PI = {
    "proc/device-tree/model": "Raspberry Pi 5 Model B Rev 1.0\0",
    "proc/mounts": "/dev/mmcblk0p2 / ext4 rw 0 0\n",
    "proc/asound/card0/id": "Speaker\n",
    "proc/asound/card0/pcm0p/info": "",
    "sys/class/drm/card1-HDMI-A-1/status": "disconnected\n",
    "sys/class/drm/card2-DSI-1/status": "connected\n",
    "sys/class/drm/card2-DSI-1/modes": "800x480\n640x480\n",
    "sys/class/input/event3/dev": "13:67\n",
    "sys/class/input/event3/device/name": "generic ft5x06\n",
    "run/udev/data/c13:67": "E:ID_INPUT=1\nE:ID_INPUT_TOUCHSCREEN=1\n",
    "dev/input/event3": "",
    "dev/dri/card2": "",
    "dev/dri/renderD128": "",
    "dev/gpiochip0": "",
    "dev/snd/pcmC0D0p": "",
    "bin/aplay": "",
    "bin/espeak-ng": "",
    "bin/systemctl": SYSTEMCTL.format("enabled", "active", 0),
    f"{DATA}/settings.toml": PINS,
}


class Pi:
    """The service's user owns nothing here, and reaches the files through their group."""

    def __init__(self, root):
        self.root = root
        login = Account("eva", os.getuid(), frozenset([os.getgid()]))
        self.host = Host(root, login, Account("helpers-companion", os.getuid() + 1, login.groups))
        for name, text in SOUND_PI.items():
            self.write(name, text)
        (root / DATA).chmod(0o775)

    def write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text)
        (self.root / name).chmod(0o770)

    def remove(self, name):
        path = self.root / name
        shutil.rmtree(path) if path.is_dir() else path.unlink()

    def lock(self, name):
        (self.root / name).chmod(0o740)

    def report(self, level, serial=None):
        rows = examine(self.host, Paths(self.root / DATA, self.root / DATA / "settings.toml"), serial)
        plain = [finding.plain for _subject, finding in rows if finding.level != "ok"]
        assert [words for words in plain if not words or re.search(r"sudo|/\w+/|\[\w+\]|\.txt", words)] == []
        return [f"{subject}: {finding.text}" for subject, finding in rows if finding.level == level]


@pytest.fixture
def pi(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    for variable in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setattr(pins, "probe", lambda _pins: Header("LGPIO", 0, True))
    return Pi(tmp_path)


@pytest.fixture
def tower(pi):
    """A pty in place of a USB tower."""
    ends = os.openpty()
    (pi.root / "dev/ttyACM0").symlink_to(os.ttyname(ends[1]))
    os.fchown(ends[1], -1, os.getgid())
    os.fchmod(ends[1], 0o660)
    yield ends[1]
    for end in ends:
        os.close(end)


def only_fault(pi, **options):
    [text] = pi.report("fault", **options)
    return text


def test_two_cameras_are_both_checked_and_must_differ(pi, tower, monkeypatch):
    monkeypatch.setattr(Host, "locked", lambda *_devices_and_group: iter(()))
    terminal = os.ttyname(tower)  # any character device passes for a webcam
    pi.write(f"{DATA}/settings.toml", f"[camera]\nsource = '{terminal}'\nboard = '/dev/null'\n")
    assert (sum(row.startswith("Camera") for row in pi.report("ok")), pi.report("fault")) == (2, [])
    pi.write(f"{DATA}/settings.toml", f"[camera]\nsource = '{terminal}'\nboard = '{pi.root}/dev/ttyACM0'\n")
    assert "name one camera" in only_fault(pi)


def test_a_sound_pi_passes_all_nine_checks(pi, tower):
    passed = pi.report("ok")
    assert (len(passed), pi.report("note"), pi.report("fault")) == (9, [], [])
    assert passed[:3] == [
        "Display: A screen of 800x480 is on DSI-1.",
        "Touch: The touch panel is generic ft5x06.",
        "GPIO: The GPIO back end is LGPIO (gpiochip0).",
    ]


@pytest.mark.parametrize(
    ("harm", "subject", "remedy"),
    [
        (("remove", "sys/class/drm"), "Display", "dtoverlay=vc4-kms-v3d"),
        (("remove", "sys/class/drm/card2-DSI-1"), "Display", "Check its ribbon"),
        (("lock", "dev/dri/card2"), "Display", "card2. Run sudo scripts/install"),
        (("lock", "dev/dri/renderD128"), "Display", "renderD128. Run sudo scripts/install"),
        (("remove", "dev/input/event3"), "Touch", "plug in a mouse"),
        (("lock", "dev/input/event3"), "Touch", "event3. Run sudo scripts/install"),
        (("lock", "dev/gpiochip0"), "GPIO", "gpiochip0. Run sudo scripts/install"),
        (("write", f"{DATA}/settings.toml", "camera.source = 'webcam'"), "Camera", "Check its cable"),
        (("write", f"{DATA}/settings.toml", "camera.source = 'module'"), "Camera", "rpicam-apps-lite"),
        (("write", f"{DATA}/settings.toml", "camera.board = '/dev/video7'"), "Camera", "(/dev/video7)"),
        (("remove", "bin/aplay"), "Sound", "apt install alsa-utils"),
        (("lock", "dev/snd/pcmC0D0p"), "Sound", "pcmC0D0p. Run sudo scripts/install"),
        (("write", f"{DATA}/settings.toml", "[screen]\nrotation = 45\n"), "Settings", "line 2"),
        (("write", f"{DATA}/settings.toml", "[serial]\nport = '/no/tower'\n"), "Tower", "Check the cable"),
        (("write", f"{DATA}/games.sqlite3", "not a database" * 99), "Storage", "damaged"),
        (("lock", f"{DATA}/settings.toml"), "Storage", "sudo chown helpers-companion:"),
        (("remove", DATA), "Storage", "is missing. Run sudo scripts/install"),
        (("write", "proc/mounts", "overlayroot / overlay rw 0 0"), "Storage", "raspi-config"),
        (("write", "bin/systemctl", SYSTEMCTL.format("disabled", "active", 0)), "Service", "enable"),
        (("write", "bin/systemctl", SYSTEMCTL.format("enabled", "inactive", 0)), "Service", "sudo reboot"),
        (("write", "bin/systemctl", SYSTEMCTL.format("enabled", "activating", 9)), "Service", "journalctl"),
        (("remove", "bin/systemctl"), "Service", "does not answer"),
    ],
)
def test_each_fault_is_named_once_with_its_remedy(pi, harm, subject, remedy):
    getattr(pi, harm[0])(*harm[1:])
    text = only_fault(pi)
    assert text.startswith(f"{subject}: ")
    assert remedy in text


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("proc/cmdline", "video=DSI-1:800x480@60,rotate=180", "rotate=180"),
        ("proc/asound/card0/id", "Headphones", "headphone socket, even if it is empty"),
        (f"{DATA}/settings.toml", "gpio.buzzer = 18", "The settings use GPIO 18"),
    ],
)
def test_what_may_disappoint_is_a_note(pi, tower, name, text, words):
    pi.write(name, text)
    [noted] = pi.report("note")
    assert words in noted
    assert pi.report("fault") == []


def test_a_pi_5s_panel_is_the_first_display_of_its_own_card(pi, tower):
    pi.write("sys/class/drm/card1-HDMI-A-1/status", "connected")
    pi.write("sys/class/drm/card1-HDMI-A-1/modes", "1920x1080")
    assert panel(pi.root / "sys/class/drm") == (2, "DSI-1", "800x480", 0)
    assert pi.report("note") == []


@pytest.mark.parametrize(
    ("ids", "display"), [({}, 1), ({"HDMI-A-2": 42, "DSI-1": 101}, 1), ({"HDMI-A-2": 42, "DSI-1": 31}, 0)]
)
def test_a_pi_4s_panel_comes_after_the_connected_screens_that_its_card_lists_first(pi, ids, display):
    for port, status, modes in (("HDMI-A-1", "disconnected", ""), ("HDMI-A-2", "connected", "1920x1080")):
        pi.write(f"sys/class/drm/card2-{port}/status", status)
        pi.write(f"sys/class/drm/card2-{port}/modes", modes)
    for port, number in ids.items():
        pi.write(f"sys/class/drm/card2-{port}/connector_id", str(number))
    assert panel(pi.root / "sys/class/drm").display == display


def test_two_televisions_are_a_note(pi, tower):
    (pi.root / "sys/class/drm/card2-DSI-1").rename(pi.root / "sys/class/drm/card2-HDMI-A-2")
    pi.write("sys/class/drm/card1-HDMI-A-1/status", "connected")
    pi.write("dev/dri/card1", "")
    assert "Several screens are connected: HDMI-A-1, HDMI-A-2" in pi.report("note")[0]


def test_a_taken_pin_is_named(pi, monkeypatch):
    monkeypatch.setattr(pins, "probe", lambda _pins: Header("LGPIO", 0, True, frozenset({23})))
    assert "Undo (pin 16, GPIO 23)" in only_fault(pi)


def test_lgpio_is_not_prescribed_where_it_is_installed(pi, monkeypatch):
    monkeypatch.setattr(pins, "probe", lambda _pins: Header(has_lgpio=True))
    (pi.root / "dev/gpiochip0").rename(pi.root / "dev/gpiochip15")
    assert "opens no chip" in only_fault(pi)
    pi.lock("dev/gpiochip15")
    assert "may not use" in only_fault(pi)


@pytest.mark.parametrize(
    ("devices", "serial0", "port", "cmdline", "remedy"),
    [
        (["ttyAMA10"], "ttyAMA10", "serial0", "console=ttyAMA10,115200", "dtparam=uart0=on"),
        (["ttyAMA10"], "ttyAMA10", "ttyAMA0", "", "dtparam=uart0=on"),
        (["ttyAMA10", "ttyAMA0"], "ttyAMA10", "ttyAMA0", "console=ttyAMA10,115200", None),
        (["ttyAMA10", "ttyAMA0"], "ttyAMA0", "serial0", "console=ttyAMA0,115200", "No to the login"),
        ([], None, "serial0", "", "Yes to the hardware"),
        (["ttyS0"], "ttyS0", "serial0", "console=ttyS0,115200 console=tty1", "No to the login"),
        (["ttyS0"], "ttyS0", "serial0", "console=tty1", None),
    ],
)
def test_the_headers_serial_port_must_be_on_and_no_login(
    pi, monkeypatch, devices, serial0, port, cmdline, remedy
):
    monkeypatch.setattr(Path, "is_char_device", Path.is_file)
    for name in devices:
        pi.write(f"dev/{name}", "")
    if serial0:
        (pi.root / "dev/serial0").symlink_to(serial0)
    pi.write("proc/cmdline", cmdline)
    faults = pi.report("fault", serial=str(pi.root / "dev" / port))
    assert [remedy in fault for fault in faults] == ([True] if remedy else [])


def test_what_play_does_not_need_is_only_a_note(pi, monkeypatch):
    for name in ("proc/asound", "bin/espeak-ng", f"{DATA}/settings.toml"):
        pi.remove(name)
    pi.write("run/udev/data/c13:67", "E:ID_INPUT_MOUSE=1\n")
    pi.write("bin/systemctl", SYSTEMCTL.format("enabled", "active", 2))
    monkeypatch.setattr(pins, "probe", lambda _pins: Header())
    assert pi.report("fault") == []
    subjects = [text.split(":")[0] for text in pi.report("note")]
    assert subjects == ["Touch", "GPIO", "Tower", "Sound", "Sound", "Service"]


def test_pins_in_the_settings_need_a_back_end_and_a_pi(pi, monkeypatch):
    monkeypatch.setattr(pins, "probe", lambda _pins: Header())
    assert "python3-lgpio" in only_fault(pi)
    pi.remove("proc/device-tree")
    assert "not a Raspberry Pi" in only_fault(pi)


def test_speech_that_is_switched_on_needs_espeak(pi):
    pi.remove("bin/espeak-ng")
    pi.write(f"{DATA}/settings.toml", "[sound]\nspeech = true\n")
    assert "apt install espeak-ng" in only_fault(pi)


def test_the_towers_port_must_be_one_device_that_may_be_read(pi, tower):
    os.fchmod(tower, 0o600)
    assert "may not use" in only_fault(pi)
    assert pi.report("fault", serial="off") == []
    assert "does not work as a serial port" in only_fault(pi, serial=str(pi.root / "bin/aplay"))
    assert "cannot be examined" in only_fault(pi, serial="x" * 5000)
    pi.write("dev/ttyUSB0", "")
    assert "ttyACM0, " in only_fault(pi)


def test_a_missing_library_names_its_package(pi, monkeypatch):
    monkeypatch.setitem(screen.DIRECT_LIBRARIES, "libabsent.so.9", "libabsent9")
    assert only_fault(pi).endswith("apt install libabsent9")


def test_a_nearly_full_disk_is_a_fault(pi, monkeypatch):
    monkeypatch.setattr(files, "LEAST_FREE_MB", 2**40)
    assert "MB are free" in only_fault(pi)


def test_a_login_outside_the_group_is_told_how_to_join(pi):
    pi.host = pi.host._replace(login=Account("jan", os.getuid() + 2, frozenset()))
    assert "sudo adduser jan helpers-companion" in only_fault(pi)


def test_without_the_service_a_desktop_is_needed(pi, monkeypatch):
    pi.host = pi.host._replace(service=None)
    assert "no desktop" in only_fault(pi)
    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-0")
    assert "Xwayland" in only_fault(pi)
    monkeypatch.setenv("DISPLAY", "not a display's name")
    assert "does not answer" in only_fault(pi)


def test_the_command_exits_1_on_a_fault_and_loads_no_kivy(tmp_path):
    (tmp_path / "settings.toml").write_text(PINS)
    command = [sys.executable, "-X", "importtime", "-m", "kivy_ui", "doctor", "--serial", "off"]
    result = subprocess.run(
        [*command, "--data-dir", tmp_path],
        cwd=Path(__file__).parents[2],
        env={"GPIOZERO_PIN_FACTORY": "mock"},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 1
    assert "FAULT  GPIO      The pins are pretend (mock)." in result.stdout
    assert "kivy" not in result.stderr.split()
