"""Buttons, keypad, LEDs and buzzer, through gpiozero's mock pins."""

import operator
import threading
import time

import pytest
from gpiozero import Device
from gpiozero.pins.mock import MockPin

from companion.devices.buttons import ButtonDriver
from hardware.gpio.buttons import Debouncer
from hardware.gpio.lights import Outputs
from hardware.gpio.wiring import KEYPAD_KEYS
from tests.hardware.rig import wait_for

pytestmark = pytest.mark.slow

ROWS, COLUMNS = [5, 6, 13, 19], [12, 16, 20, 21]
KEYPAD = {"gpio.keypad.rows": ROWS, "gpio.keypad.columns": COLUMNS}


def start(rig, changes):
    rig.start(changes)
    return rig.until_buttons(gpio="mock")


def edge(pin, level, ticks):
    """An edge with the time that a back end would stamp on it, however late it is delivered."""
    pin.when_changed(ticks, level)


def press(pin):
    pin.drive_low()
    pin.drive_high()
    time.sleep(0.05)


def test_each_kind_of_button(rig, pins):
    actions = {"total_8": 4, "face_2": 17, "face_5": 27, "roll": 22, "undo": 23, "end_turn": 24, "seat_3": 2}
    status = start(rig, {f"gpio.buttons.{action}": pin for action, pin in actions.items()})
    for pin in actions.values():
        press(pins.pin(pin))
    eight, faces, *presses = rig.rolls(6)
    assert (eight, faces, [press.action for press in presses]) == (8, (2, 5), list(actions)[3:])
    assert status.actions == tuple(actions)
    assert {throw.source for throw in rig.signals[:2]} == {"buttons"}


def test_bounces_on_press_and_release_are_one_roll_and_two_presses_are_two(rig, pins):
    start(rig, {"gpio.buttons.total_6": 4})
    for place, ms in enumerate([0, 1, 2, 4, 5, 300, 302, 303, 309, 310]):
        edge(pins.pin(4), place % 2, ms / 1000)
    assert rig.rolls(1) == [6]
    for place, ms in enumerate([500, 550, 650, 700]):
        edge(pins.pin(4), place % 2, ms / 1000)
    assert rig.rolls(3) == [6, 6, 6]


def test_a_button_that_is_down_from_the_start_was_not_pressed():
    button = Debouncer(True, operator.sub)
    edges = [(True, 0), (False, 1), (True, 1.01), (False, 1.02), (True, 2)]
    assert [button.is_press(*edge) for edge in edges] == [False, False, False, False, True]


def test_a_stuck_button_is_reported_and_rolls_once(rig, pins, monkeypatch):
    monkeypatch.setattr("companion.devices.button_reader.STUCK_SECONDS", 0.3)
    start(rig, {"gpio.buttons.total_6": 4})
    pins.pin(4).drive_low()
    assert rig.status.buttons.pressed == {"total_6"}
    wait_for(lambda: rig.changes and rig.changes[-1][1].buttons.stuck)  # announced with no further edge
    assert "Total 6" in rig.status.buttons.words().sentence
    pins.pin(4).drive_high()
    rig.until_buttons(stuck=set(), pressed=set())
    assert rig.rolls(1) == [6]


def test_only_listed_pins_are_touched_and_new_settings_free_the_old(rig, pins):
    start(rig, {"gpio.buttons.total_6": 4, "gpio.leds.seat_1": 18})
    assert {pin.info.name for pin in pins.pins.values()} == {"GPIO4", "GPIO18"}
    rig.apply({"gpio.buttons.total_6": None, "gpio.leds.seat_1": None, "gpio.buttons.total_9": 17})
    wait_for(lambda: len(pins.pins) == 3 and pins.pin(17).when_changed)
    press(pins.pin(4))
    press(pins.pin(17))
    assert rig.rolls(1) == [9]
    assert pins.pin(18).function == "input"


def test_mock_pins_say_that_they_are_pretend(rig):
    words = start(rig, {"gpio.buttons.roll": 4}).words()
    assert (words.level, "pretend" in words.sentence) == ("warn", True)


def test_no_back_end_is_a_status(rig, monkeypatch):
    monkeypatch.setattr(Device, "pin_factory", None)
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "absent")
    rig.start({"gpio.buttons.roll": 4})
    assert rig.until_buttons(gpio="unavailable").words().chip == "No GPIO"


@pytest.fixture
def held(pins, monkeypatch):
    """The pins that another program has."""
    monkeypatch.setattr("hardware.gpio.panel.RETRY_SECONDS", 0.2)
    held = set()

    class HeldPin(MockPin):
        def _set_pull(self, value):
            if int(self.info.name.removeprefix("GPIO")) in held:
                raise OSError("GPIO busy")
            super()._set_pull(value)

    pins.pin_class = HeldPin
    return held


def test_a_pin_that_another_program_holds_costs_only_its_button_and_is_named_and_tried_again(rig, pins, held):
    held.update((17, 18))
    rig.start(
        {"gpio.buttons.total_6": 4, "gpio.buttons.total_9": 17, "gpio.leds.seat_1": 18, "gpio.buzzer": 14}
    )
    report = rig.until_buttons(taken={17, 18})
    assert report.lost == {"total_9"}
    assert "Total 9 (pin 11, GPIO 17), Light 1 (pin 12, GPIO 18)" in report.words().sentence
    rig.devices.driver(ButtonDriver).test_outputs()
    wait_for(lambda: pins.pin(14).state)
    press(pins.pin(4))
    held.clear()
    rig.until_buttons(gpio="mock", taken=set())
    press(pins.pin(17))
    assert rig.rolls(2) == [6, 9]


def test_listening_drives_nothing_new_leaves_held_pins_alone_and_sends_nothing_to_the_game(rig, pins, held):
    held.add(4)
    start(rig, KEYPAD | {"gpio.buzzer": 14, "gpio.buttons.total_6": 17})
    rig.devices.driver(ButtonDriver).listen(True)
    rig.until_buttons(taken={4})
    assert {pin.info.name for pin in pins.pins.values() if pin.function == "output"} == {"GPIO14"}
    assert not {"GPIO0", "GPIO1"} & {pin.info.name for pin in pins.pins.values()}
    for number in (4, 17, 5, 2):
        press(pins.pin(number))
    assert ([press.pin for press in rig.status.buttons.presses], rig.signals) == ([17, 5, 2], [])
    rig.devices.driver(ButtonDriver).listen(False)
    rig.until_buttons(gpio="mock", taken=set())
    press(pins.pin(17))
    assert rig.rolls(1) == [6]


class Matrix:
    """A keypad: a closed key joins its row to its column, which follows a row that is driven low."""

    def __init__(self, pins):
        self.closed = set()
        self.driven_high = False
        self._lock = threading.RLock()
        self._rows = []
        self._columns = [pins.pin(number) for number in COLUMNS]
        matrix = self

        class Row(MockPin):
            def _set_function(self, value):
                super()._set_function(value)
                matrix.settle()

            def _set_state(self, value):
                matrix.driven_high |= bool(value)
                super()._set_state(value)
                matrix.settle()

        self._rows = [pins.pin(number, pin_class=Row) for number in ROWS]

    def settle(self):
        with self._lock:
            low = [r for r, row in enumerate(self._rows) if row.function == "output" and not row.state]
            for c, column in enumerate(self._columns):
                joined = any(KEYPAD_KEYS[r][c] in self.closed for r in low)
                column.drive_low() if joined else column.drive_high()

    def hold(self, keys):
        with self._lock:
            self.closed = set(keys)
            self.settle()


def type_keys(rig, matrix, keys, held=""):
    for key in keys:
        matrix.hold(held + key)
        wait_for(lambda key=key: f"key_{key}" in rig.status.buttons.pressed)
        matrix.hold(held)
        wait_for(lambda key=key: f"key_{key}" not in rig.status.buttons.pressed)
        time.sleep(0.05)


@pytest.fixture
def matrix(pins, monkeypatch):
    monkeypatch.setattr("companion.devices.button_reader.GLOW_SECONDS", 0)
    return Matrix(pins)


def test_every_key_of_a_4x4_keypad(rig, matrix):
    assert len(start(rig, KEYPAD).actions) == 16
    type_keys(rig, matrix, "23456789" + "101112" + "ABC" + "D*#")
    assert rig.rolls(17)[:14] == [*range(2, 13), 10, 11, 12]
    assert [press.action for press in rig.signals[14:]] == ["roll", "undo", "end_turn"]
    assert not matrix.driven_high


def test_a_4x3_keypad_works_around_a_key_that_is_stuck_from_the_start(rig, matrix):
    matrix.hold("5")
    assert len(start(rig, KEYPAD | {"gpio.keypad.columns": COLUMNS[:3]}).actions) == 12
    rig.until_buttons(pressed={"key_5"})
    type_keys(rig, matrix, "89", held="5")
    assert rig.rolls(2) == [8, 9]


def test_a_keypads_line_that_is_taken_costs_only_its_keys(rig, matrix, pins, monkeypatch):
    def busy(pull):
        raise OSError("GPIO busy")

    monkeypatch.setattr(pins.pin(COLUMNS[0]), "input_with_pull", busy)
    assert start(rig, KEYPAD).lost == {"key_1", "key_4", "key_7", "key_*"}
    type_keys(rig, matrix, "89")
    assert rig.rolls(2) == [8, 9]


def test_leds_follow_the_seats_and_go_out_at_the_end(rig, pins):
    start(rig, {"gpio.leds.seat_1": 4, "gpio.leds.seat_2": 17, "gpio.leds.seat_3": 27})
    rig.devices.driver(ButtonDriver).set_lights(["on", "blink", "off", "on"])
    wait_for(lambda: len(pins.pin(17).states) > 3)
    assert [state.state for state in pins.pin(4).states] == [False, True]
    assert len(pins.pin(27).states) == 1
    rig.devices.stop()
    assert not pins.pin(4).state


def test_the_buzzer_sounds_and_falls_silent(rig, pins):
    start(rig, {"gpio.buzzer": 18})
    rig.devices.driver(ButtonDriver).buzz("thorolf")
    wait_for(lambda: pins.pin(18).state)
    assert wait_for(lambda: not pins.pin(18).state)


def test_the_output_test_reaches_every_led_and_the_buzzer(rig, pins):
    assert start(rig, {"gpio.leds.seat_1": 4, "gpio.leds.seat_2": 17, "gpio.buzzer": 18}).wiring.outputs == {
        4,
        17,
        18,
    }
    rig.devices.driver(ButtonDriver).test_outputs()
    wait_for(lambda: all(len(pins.pin(number).states) > 2 for number in (4, 17, 18)))


def test_a_rhythm_is_played_to_its_end_and_then_nothing_is_due():
    outputs = Outputs()
    outputs.buzz((1, 2, 1), now=10)
    assert [outputs.buzzing(now) for now in (10, 11.5, 13.5, 14.5)] == [True, False, True, False]
    assert [outputs.next_change([], now) for now in (10, 11.5, 14.5)] == [1, 1.5, None]
