"""The whole app without a window or threads: for the gallery, and for tests of the screens."""

from functools import partial
from pathlib import Path

from companion.app import App
from companion.devices.driver import Report
from companion.devices.signals import DiceRead, Signal
from companion.devices.status import DeviceStatus
from companion.paths import find_paths
from companion.play.commands import Begin
from companion.rules import events as e
from companion.rules.state import State
from companion.settings import Settings
from hardware.sound.speaker import Speaker
from kivy_ui.controller import Controller
from kivy_ui.intents import Send, play
from kivy_ui.scene.scene import Intent, Scene
from kivy_ui.touch_input import TouchInput
from kivy_ui.view import View


class Rig:
    def __init__(
        self, data_dir: Path, settings: Settings, speaker: Speaker, size: tuple[float, float] = (800, 480)
    ) -> None:
        self.now = 0.0
        self.size = size
        self.taps = 0
        self.lagging = False  # while it is set, the game's queue waits for `session.step`
        self.app = App(find_paths(data_dir), settings, speaker, lambda: self.now)
        self.session = self.app.session
        self._speaker = speaker
        self.controller = Controller(self.app)
        self.touch_input = TouchInput(self.controller)

    @property
    def view(self) -> View:
        return self.controller.view

    @property
    def state(self) -> State:
        return self.view.state

    def close(self) -> None:
        self.app.devices.stop()
        self.session.stop()

    def settle(self) -> None:
        """Let the game and the screen catch up with each other."""
        self.controller.catch_up()
        while not self.lagging and self.session.step():
            self.controller.catch_up()

    def scene(self) -> Scene:
        self.settle()
        return self.touch_input.lay_out(*self.size)

    def tap(self, *names: str) -> None:
        """Press the middle of each target in turn, a second apart."""
        for name in names:
            self.now += 1
            targets = {target.id: target for target in self.scene().targets}
            if name not in targets:
                raise LookupError(f"{name} is not among {list(targets)}")
            self.press(*targets[name].rect.centre)
            self.taps += 1

    def press(self, x: float, y: float) -> None:
        self.touch_input.press(x, y)
        self.touch_input.release()
        self.settle()

    def drag(self, start: tuple[float, float], *path: tuple[float, float]) -> None:
        self.now += 1
        self.scene()
        self.touch_input.press(*start)
        for point in path:
            self.touch_input.move(*point)
            self.scene()
        self.touch_input.release()
        self.settle()
        self.taps += 1

    def wait(self, seconds: float) -> None:
        for _second in range(round(seconds)):
            self.now += 1
            self.touch_input.tick()

    def key(self, *keys: str) -> None:
        for key in keys:
            self.touch_input.key(key)
            self.settle()

    def do(self, intent: Intent) -> None:
        self.controller.do(intent)
        self.settle()

    def start(self, *gesture: e.Event) -> None:
        self.do(Send(Begin(gesture)))

    def play(self, *events: e.Event) -> None:
        for event in events:
            self.do(play(event))

    def receive(self, signal: Signal) -> None:
        self.session.receive(signal)
        self.settle()

    def throw(self, first: int, second: int, after: float = 40, corrects: bool = False) -> None:
        """Send a throw through the tower."""
        self.now += after
        self.receive(DiceRead(first + second, (first, second), "tower", self.now, corrects))

    def pretend(self, report: Report) -> None:
        """Show this in place of what that device really reports, until it next has news."""
        self.settle()
        reports = self.app.status.reports
        self.app.status = DeviceStatus(tuple(report if type(old) is type(report) else old for old in reports))
        self.settle()

    def pretend_machine(self, **found: tuple[object, ...]) -> None:
        """Show facts such as `sound_cards` or `sticks` in place of those that this machine has."""
        for name, things in found.items():
            setattr(self.app, name, partial(tuple, things))

    def pretend_sound(self, *, has_played: bool) -> None:
        self._speaker.has_played = has_played
        self.controller.look_around()
