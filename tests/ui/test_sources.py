"""A new source of rolls is one driver, and one line in the registry."""

from contextlib import closing

import pytest

from companion.devices.driver import Driver, Report, Source, Words
from companion.devices.registry import DRIVERS
from companion.devices.signals import DiceRead
from companion.rules import events as e
from tests.support import WHITE
from tests.ui.conftest import App


class CupReport(Report):
    def words(self):
        return Words("Dice cup", "ok", "The cup is ready.")


class Cup(Driver):
    source = Source("cup", enters_itself=True)

    def start(self):
        pass

    def stop(self):
        pass

    def apply(self, settings):
        pass

    def report(self):
        return CupReport()

    def throw(self, total, at, corrects=False):
        self.outlet.post(DiceRead(total, None, "cup", at, corrects))


@pytest.fixture
def app(tmp_path):
    DRIVERS.append(Cup)
    try:
        with closing(App(tmp_path)) as app:
            app.begin(4, e.Numbers(WHITE, (8,)))
            app.app.devices.driver(Cup).throw(8, app.now)
            app.settle()
            yield app
    finally:
        DRIVERS.remove(Cup)


def test_its_roll_is_recorded_and_its_status_shown(app):
    assert app.view.head.event.source == "cup"
    assert "Dice cup" in app.words


def test_it_corrects_its_own_throw(app):
    app.app.devices.driver(Cup).throw(9, app.now + 1, corrects=True)
    app.settle()
    assert app.state.roll.total == 9
    assert app.state.rolls == 1


def test_the_same_throw_by_hand_counts_once(app):
    app.tap("roll:8")
    assert app.rolls() == [8]


def test_the_same_throw_from_the_tower_counts_once(app):
    app.throw(4, 4, after=1)
    assert app.rolls() == [8]
