import re
from typing import get_args

import pytest

from companion.devices.buttons import ButtonReport, action_words
from companion.devices.camera import WORDS, CameraReport
from companion.devices.tower import TowerReport
from companion.devices.tower_reader import ReadAs, SeenLine
from companion.settings.model import PIN_ROWS
from companion.words.devices import line_words
from companion.words.verdicts import buttons_verdict, camera_verdict, tower_verdict
from hardware.gpio.panel import PanelState
from hardware.gpio.wiring import Keypad
from hardware.tower.link import LinkState

ACTIONS = [name for row in PIN_ROWS if row.table == "gpio.buttons" for name in row.names]


def codes(literal):
    return [code for part in get_args(literal) for code in ([part] if isinstance(part, str) else codes(part))]


@pytest.mark.parametrize("state", codes(LinkState))
def test_every_state_of_the_tower_has_words(state):
    report = TowerReport(link=state, port="/dev/tower", has_read=True)
    words = report.words()
    assert not re.search(r"/dev|baud|sudo|group", str(tower_verdict(report)))
    assert len(words.chip) <= 14
    assert (words.level == "ok") == (state == "connected")


@pytest.mark.parametrize("state", codes(PanelState))
def test_every_state_of_the_pins_has_words(state):
    words = ButtonReport(gpio=state).words()
    assert not re.search(r"gpio|settings file", str(buttons_verdict(ButtonReport(gpio=state))), re.IGNORECASE)
    assert len(words.chip) <= 14
    assert (words.level == "ok") == (state == "ready")


@pytest.mark.parametrize("state", WORDS)
def test_every_state_of_the_camera_has_a_plain_verdict(state):
    assert not re.search(
        r"/dev|sudo|pip|group", str(camera_verdict(CameraReport(state=state, source="/dev/video0")))
    )


def test_a_tower_is_not_green_until_it_has_been_read():
    assert TowerReport(link="connected").words().level == "waiting"
    assert TowerReport(link="connected", has_unread_throws=True).words().level == "warn"


def test_a_flood_is_a_warning():
    assert TowerReport(link="connected", flooded=True).words().level == "warn"


def test_every_way_of_reading_a_line_has_words():
    words = {code: line_words(SeenLine(1, "3 4", code, (3, 4))) for code in codes(ReadAs)}
    assert words["roll"] == "Roll: 3 + 4 = 7"


def test_every_button_and_key_has_a_name_of_its_own():
    actions = [*ACTIONS, *Keypad((1, 2, 3, 4), (5, 6, 7, 8)).keys()]
    assert len({action_words(action) for action in actions}) == len(actions)
