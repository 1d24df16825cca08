"""The installed command in a real window, worked by a real pointer."""

import json
import subprocess
import time

from PIL import ImageGrab

from tests.hardware.rig import wait_for
from tests.support import COMMAND, run

# The app takes a quick second tap on one spot for a slip, and one right after a roll for a late one.
SETTLE_SECONDS = 0.7
SAME_TOTAL_SECONDS = 1.05
# Python runs this at start-up, so the installed command gets a hand on its mock pins.
PRESSES_FROM_STDIN = """
import sys, threading, time
def press():
    for line in sys.stdin:
        pin = sys.modules["gpiozero"].Device.pin_factory.pin(int(line))
        for edge in (pin.drive_low, pin.drive_high):
            edge()
        time.sleep(0.06)
threading.Thread(target=press, daemon=True).start()
"""


class Window:
    def __init__(self, folder, display):
        self.folder = folder
        self.data = folder / "data"
        self.data.mkdir()
        self.taps = 0
        self.process = None
        self._file = folder / "scene.json"
        self._env = display | {"HELPERS_COMPANION_SCENE": str(self._file)}
        self._last_spot = None
        self._rolled_at = {}

    def open(self, serial="off", *arguments, command=COMMAND, skips_the_check=True, **env):
        self._file.unlink(missing_ok=True)
        self.process = subprocess.Popen(
            [command, "--data-dir", self.data, "--serial", serial, *arguments],
            env=self._env | env,
            cwd=self.folder,
            stdin=subprocess.PIPE,
        )
        wait_for(lambda: self._file.exists() or self.process.poll() is not None, seconds=90)
        assert self.process.poll() is None
        self.id = self.xdotool("search", "--sync", "--onlyvisible", "--pid", self.process.pid).split()[0]
        self.xdotool("windowfocus", "--sync", self.id)
        time.sleep(SETTLE_SECONDS)  # SDL drops a click that comes with the focus
        if skips_the_check and self.scene["screen"] == "FirstCheck":
            self.tap("skip")
            self.taps = 0

    def kill(self):
        if self.process:
            with self.process:
                self.process.kill()

    @property
    def scene(self):
        return json.loads(self._file.read_text())

    @property
    def status(self):
        return json.loads(run("status", "--json", "--data-dir", self.data).stdout)

    def picture(self):
        time.sleep(0.2)  # the scene is written just before its frame is shown
        place = dict(
            line.split("=") for line in self.xdotool("getwindowgeometry", "--shell", self.id).split()
        )
        x, y, width, height = (int(place[key]) for key in ("X", "Y", "WIDTH", "HEIGHT"))
        return ImageGrab.grab((x, y, x + width, y + height), xdisplay=self._env["DISPLAY"]).convert("RGB")

    def see(self, words):
        wait_for(lambda: words in " ".join(self.scene["texts"]))

    def tap(self, *names):
        """Waits until each tap has been followed by a new scene."""
        for name in names:
            spot = wait_for(lambda name=name: self.scene["targets"].get(name))
            if self._last_spot is None or abs(complex(*spot) - complex(*self._last_spot)) < 50:
                time.sleep(SETTLE_SECONDS)
            if name.startswith("roll:"):
                time.sleep(max(0, self._rolled_at.get(name, 0) + SAME_TOTAL_SECONDS - time.monotonic()))
            before = self._shown()
            self.xdotool("mousemove", "--window", self.id, *self.on_glass(*spot), "click", "--delay", 0, 1)
            wait_for(lambda before=before: self._shown() != before)
            self._last_spot, self._rolled_at[name] = spot, time.monotonic()
            self.taps += 1

    def on_glass(self, x, y):
        return x, y

    def enter(self, act):
        """Do something away from the screen that must add to the game."""
        events = self.scene["events"]
        act()
        wait_for(lambda: self.scene["events"] > events)
        self._last_spot = None

    def record(self, *names):
        """Tap, and wait until the game has taken it."""
        events = self.scene["events"]
        self.tap(*names)
        wait_for(lambda: self.scene["events"] > events)

    def begin(self, colours=("red", "blue", "white", "orange"), button="begin"):
        self.tap(*(f"colour:{colour}" for colour in colours), "starts:red")
        self.record(button)

    def xdotool(self, *words):
        return subprocess.check_output(["xdotool", *map(str, words)], env=self._env, text=True, timeout=60)

    def _shown(self):
        return self.scene["layouts"]
