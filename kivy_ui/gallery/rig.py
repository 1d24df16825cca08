"""The whole app without a window or threads: for the gallery, and for tests of the screens."""

from pathlib import Path

from companion.devices.driver import Report
from companion.devices.signals import Throw
from companion.devices.status import DeviceStatus
from companion.play.game import Game
from companion.play.session import Job, Session
from companion.rules import events as e
from companion.settings import Settings
from hardware.sound.speaker import Speaker
from kivy_ui.face import Face
from kivy_ui.scene.scene import Scene
from kivy_ui.ui import Ui


class Rig:
    def __init__(
        self, data_dir: Path, settings: Settings, speaker: Speaker, size: tuple[float, float] = (800, 480)
    ) -> None:
        self.now = 0.0
        self.size = size
        self.taps = 0
        self.session = Session(Game(data_dir, lambda: self.now))
        self.ui = Ui(self.session, settings, data_dir / "settings.toml", speaker, _at_once, lambda: self.now)
        self.face = Face(self.ui)

    def close(self) -> None:
        self.session.stop()

    def scene(self) -> Scene:
        return self.face.lay_out(*self.size)

    def tap(self, *names: str) -> None:
        """Press the middle of each target in turn, a second apart."""
        for name in names:
            self.now += 1
            targets = {target.id: target for target in self.scene().targets}
            if name not in targets:
                raise LookupError(f"{name} is not among {list(targets)}")
            self.face.press(*targets[name].rect.centre)
            self.face.release()
            self.taps += 1

    def pretend(self, report: Report) -> None:
        """Show this in place of what that device really reports."""
        reports = self.ui.status.reports
        self.ui.status = DeviceStatus(tuple(report if type(old) is type(report) else old for old in reports))

    def play(self, *events: e.Event) -> None:
        for event in events:
            self.ui.play(event)

    def throw(self, first: int, second: int, after: float = 40, corrects: bool = False) -> None:
        """Through the tower."""
        self.now += after
        self.session.receive(Throw(first + second, (first, second), "tower", self.now, corrects))


def _at_once(job: Job) -> None:
    job()
