from typing import get_args

import pytest

from companion.devices.buttons import ButtonReport, action_words
from companion.devices.tower import TowerReport
from companion.devices.tower_reader import ReadAs, SeenLine
from companion.settings.model import PIN_ROWS
from companion.words.devices import line_words
from hardware.gpio.panel import PanelState
from hardware.gpio.wiring import Keypad
from hardware.tower.link import LinkState

ACTIONS = [name for row in PIN_ROWS if row.table == "gpio.buttons" for name in row.names]


def codes(literal):
    return [code for part in get_args(literal) for code in ([part] if isinstance(part, str) else codes(part))]


@pytest.mark.parametrize("state", codes(LinkState))
def test_every_state_of_the_tower_has_words(state):
    words = TowerReport(link=state, port="/dev/tower").words()
    assert len(words.chip) <= 14
    assert (words.level == "ok") == (state == "connected")


@pytest.mark.parametrize("state", codes(PanelState))
def test_every_state_of_the_pins_has_words(state):
    words = ButtonReport(gpio=state, failed_pin=4).words()
    assert len(words.chip) <= 14
    assert (words.level == "ok") == (state == "ready")


def test_a_flood_is_a_warning():
    assert TowerReport(link="connected", flooded=True).words().level == "warn"


def test_every_way_of_reading_a_line_has_words():
    words = {code: line_words(SeenLine(1, "3 4", code, (3, 4))) for code in codes(ReadAs)}
    assert words["roll"] == "Roll: 3 + 4 = 7"


def test_every_button_and_key_has_a_name_of_its_own():
    actions = [*ACTIONS, *Keypad((1, 2, 3, 4), (5, 6, 7, 8)).keys()]
    assert len({action_words(action) for action in actions}) == len(actions)
