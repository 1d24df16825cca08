from contextlib import closing, contextmanager
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from companion.devices.tower import TowerDriver
from companion.settings import Settings
from companion.store.record import read_record
from hardware.tower.link import Link
from kivy_ui.gallery.rig import Rig
from kivy_ui.scene.marks import Text
from tests.support import ROOT, start


class Ear:
    """Stands where the speaker would."""

    def __init__(self):
        self.heard = []
        self.has_played = None

    def play(self, tune, volume, words="", language="en"):
        self.heard.append((tune, words) if words else tune)
        self.has_played = True


class App(Rig):
    """The screens and the real store, with no window."""

    def __init__(self, folder):
        ear = Ear()
        self.heard = ear.heard
        super().__init__(folder, Settings(), ear)

    @property
    def screen(self):
        return type(self.view.place).__name__

    @property
    def words(self):
        return " | ".join(mark.text for mark in self.scene().marks if isinstance(mark, Text))

    @property
    def targets(self):
        return {target.id: target.rect for target in self.scene().targets}

    @property
    def call(self):
        """The words of the call that has the screen, or ""."""
        scene = self.scene()
        calls = [piece for piece in scene.pieces if piece.key.startswith("call:")]
        marks = [scene.marks[index] for piece in calls for index in piece.marks]
        return " | ".join(mark.text for mark in marks if isinstance(mark, Text))

    def roll(self, *totals):
        for total in totals:
            self.throw(total // 2, total - total // 2)

    def load(self, name):
        """Begin with a released record."""
        self.start(*read_record(ROOT / f"tests/data/released/{name}.jsonl").timeline.events)

    def begin(self, players=4, *events):
        self.start(start(players))
        self.play(*events)

    @contextmanager
    def lag(self):
        """The game takes nothing from its queue until the end of the block."""
        self.lagging = True
        yield
        self.lagging = False
        self.settle()

    def rolls(self):
        """Their totals as last corrected, from the first on."""
        moments = zip(self.view.head.rolls(), self.view.head.moments(), strict=False)
        return [moment.state.roll.total for _roll, moment in moments][::-1]


@pytest.fixture
def app(tmp_path, caplog):
    with closing(App(tmp_path)) as app:
        yield app
    errors = [record.exc_info[1] for record in caplog.get_records("call") if record.exc_info]
    assert [error for error in errors if str(error) != "on purpose"] == []


def tower_says(app, *bursts, apart=5):
    """The tower's driver reads each burst, and then hears a pause."""
    driver = app.app.devices.driver(TowerDriver)
    driver.link_changed(Link("connected", "/dev/ttyACM0", 9600))
    for burst in bursts:
        app.now += apart
        with patch("companion.devices.tower.time", SimpleNamespace(monotonic=lambda: app.now)):
            driver.tick()
            driver.received(burst.encode(), app.now)
            driver.received(b"", app.now + 1)
            app.app.notice_devices()
            app.settle()
