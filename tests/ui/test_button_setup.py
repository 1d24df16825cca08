"""Choosing a layout and teaching buttons, on the real screens and gpiozero's mock pins."""

import time

import pytest
from gpiozero import Device
from gpiozero.pins.mock import MockFactory

from companion.devices.button_layouts import LAYOUTS
from companion.devices.buttons import ButtonReport, action_words
from companion.settings import load_settings
from hardware.gpio.wiring import PLACES, Wiring
from kivy_ui.intents import ChangeSettings
from kivy_ui.scene.marks import Box, Text
from tests.hardware.rig import wait_for


@pytest.fixture
def pins(app, monkeypatch):
    monkeypatch.setattr(Device, "pin_factory", MockFactory())
    Device.pin_factory.reset()
    app.do(ChangeSettings({"serial.port": "off"}))
    app.app.devices.start()
    return Device.pin_factory


def saved(tmp_path):
    settings, faults = load_settings(tmp_path / "settings.toml")
    assert faults == ()
    return settings.gpio


def open_the_tab(app):
    app.tap("menu", "hardware", "tab:buttons")


def texts(app):
    return {mark.text: mark.rect for mark in app.scene().marks if isinstance(mark, Text)}


def lit(app):
    marks = app.scene().marks
    boxes = [
        mark.rect for mark in marks if isinstance(mark, Box) and mark.colour == app.scene().theme.accent.fill
    ]
    words = [mark for mark in marks if isinstance(mark, Text) and mark.text != "Done"]
    return {text.text for text in words if any(box.contains(*text.rect.centre) for box in boxes)}


@pytest.mark.parametrize("number", LAYOUTS)
def test_a_layout_is_saved_at_once_and_drawn_with_each_wire_beside_its_pin(app, tmp_path, number):
    open_the_tab(app)
    app.tap(f"layout:{number}")
    wiring, marks = LAYOUTS[number].wiring, [mark for mark in app.scene().marks if isinstance(mark, Text)]
    assert saved(tmp_path) == wiring
    places = {int(mark.text): mark.rect.centre for mark in marks if mark.text.isdigit()}
    assert sorted(places) == list(range(1, 41))
    for pin, wire in wiring.wires().items():
        x, y = next(mark.rect.centre for mark in marks if mark.text == action_words(wire))
        assert (
            min(places, key=lambda place: (round(abs(places[place][1] - y)), abs(places[place][0] - x)))
            == PLACES[pin]
        )


def test_every_comment_in_the_settings_file_outlives_every_layout(app, tmp_path):
    file = tmp_path / "settings.toml"
    file.write_text(
        "# mine\n[gpio.buttons] # the box\nroll = 22 # the big red one\nundo = 5 # small\n"
        "\n[gpio.keypad]\nrows = [\n  6, # brown\n  7, 8, 9]\ncolumns = [10, 11, 12]\n"
        "[sound]\nvolume = 3 # low\n"
    )
    app.app.settings = load_settings(file)[0]
    app.controller.change(settings=app.app.settings)
    open_the_tab(app)
    for number in (2, 1, 5, 3, 4, "none"):
        app.tap("change", f"layout:{number}", "back")
        assert saved(tmp_path) == app.view.settings.gpio
    assert saved(tmp_path) == Wiring()
    assert all(
        f"# {words}" in file.read_text()
        for words in ("mine", "the box", "the big red one", "small", "brown", "low")
    )


def test_a_layout_replaces_the_one_before_and_can_be_taken_back(app, tmp_path):
    open_the_tab(app)
    app.tap("layout:3", "back", "change", "layout:4")
    assert saved(tmp_path) == LAYOUTS[4].wiring
    app.tap("undo")
    assert saved(tmp_path) == LAYOUTS[3].wiring


def test_the_seats_join_a_keypad_and_never_make_an_output_of_a_buttons_pin(app, tmp_path):
    open_the_tab(app)
    app.tap("layout:1", "back", "change", "layout:5")
    assert saved(tmp_path).wires() == LAYOUTS[1].wiring.wires() | LAYOUTS[5].wiring.wires()
    app.tap("back", "change", "layout:4", "back", "change", "layout:5")
    assert "Left out: Light 1, Light 2" in app.words
    assert saved(tmp_path).outputs == {25, 12, 16, 15, 14}


def test_a_wire_whose_pin_is_taken_is_named_and_moved_by_a_tap(app, tmp_path):
    open_the_tab(app)
    app.tap("layout:1")
    for taken, place, spare in ((4, 36, 16), (16, 32, 12)):
        app.pretend(ButtonReport(gpio="ready", wiring=saved(tmp_path), taken=frozenset({taken})))
        assert {"Not working: Column 1", f"Move Column 1 to pin {place}"} <= texts(app).keys()
        app.tap("move")
        assert saved(tmp_path).keypad.columns == (spare, 17, 27, 22)


def test_a_pressed_button_lights_up(app, pins):
    open_the_tab(app)
    app.tap("layout:2")
    wait_for(lambda: app.words and app.view.status.buttons.gpio == "mock")
    pins.pin(9).drive_low()
    assert wait_for(lambda: lit(app)) == {"Total 7"}


def begin_teaching(app, pins, kind):
    app.tap("teach", f"kind:{kind}")
    wait_for(lambda: len(pins.pins) >= 26 and app.app.devices.status().buttons.gpio == "mock")


def press(app, pin):
    mark = app.view.place.mark
    pin.drive_low()
    pin.drive_high()
    wait_for(lambda: app.words and getattr(app.view.place, "mark", None) != mark)
    time.sleep(0.05)


def test_teaching_asks_for_each_button_and_saves_each_answer(app, pins, tmp_path):
    app.begin()
    open_the_tab(app)
    begin_teaching(app, pins, 2)
    for total in range(2, 13):
        assert f"Press the button for {total}" in texts(app)
        press(app, pins.pin(27 - total))
        assert saved(tmp_path).buttons[f"total_{total}"] == 27 - total
        assert f"Total {total}" in lit(app)
    app.tap("skip")
    press(app, pins.pin(2))
    assert (app.screen, saved(tmp_path).buttons["end_turn"], len(saved(tmp_path).pins)) == (
        "WiringScreen",
        2,
        12,
    )
    assert ({pin.function for pin in pins.pins.values()}, app.state.rolls) == ({"input"}, 0)


def test_a_button_pressed_twice_counts_once_and_a_wrong_one_is_taken_back(app, pins, tmp_path):
    open_the_tab(app)
    begin_teaching(app, pins, 3)
    for number in (5, 5, 6, 5):
        press(app, pins.pin(number))
    assert {"Press the button for 3", "That button is already Face 1."} <= texts(app).keys()
    app.tap("undo")
    press(app, pins.pin(13))
    app.tap("done")
    assert saved(tmp_path) == Wiring({"face_1": 5, "face_2": 13})
    wait_for(lambda: "No button for: Face 3, Face 4, Face 5…" in texts(app))


def test_seats_that_are_taught_keep_the_dice_buttons_and_the_lights(app, pins, tmp_path):
    app.do(ChangeSettings({"gpio.buttons.roll": 22, "gpio.buttons.undo": 23, "gpio.leds.seat_1": 4}))
    open_the_tab(app)
    app.tap("change")
    begin_teaching(app, pins, 5)
    press(app, pins.pin(23))
    app.tap("done")
    assert saved(tmp_path) == Wiring({"roll": 22, "seat_1": 23}, {"seat_1": 4})
