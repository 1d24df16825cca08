"""Finding the header's chip on each Pi, and leaving alone the pins that others have."""

import struct
import sys
from types import ModuleType

import pytest
from gpiozero import Device
from gpiozero.pins import local

from companion.devices.buttons import ButtonDriver
from hardware.gpio import device_tree
from hardware.gpio.back_end import has_lgpio, header_chip, open_back_end
from hardware.gpio.probe import Header, look_at, probe
from tests.hardware.pretend_lgpio import MACHINES, Lgpio
from tests.hardware.rig import Rig

NEWEST = "a Pi 5 from 6.12.96"


@pytest.fixture
def machine(monkeypatch, tmp_path):
    def boot(name):
        revision, labels, _chip = MACHINES[name]
        monkeypatch.setitem(sys.modules, "lgpio", Lgpio(labels))
        monkeypatch.setattr(local, "get_pi_revision", lambda: revision)
        return sys.modules["lgpio"]

    monkeypatch.setattr(Device, "pin_factory", None)
    monkeypatch.setattr(device_tree, "TREE", tmp_path / "tree")
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    yield boot
    sys.modules.pop("gpiozero.pins.lgpio", None)


@pytest.fixture
def rig(tmp_path, machine):
    rig = Rig(tmp_path / "dev")
    yield rig
    rig.close()


@pytest.mark.parametrize("name", MACHINES)
def test_a_press_is_a_roll_whatever_number_the_headers_chip_has(rig, machine, name):
    lgpio, chip = machine(name), MACHINES[name][2]
    assert look_at({17}) == Header("LGPIO", chip, has_lgpio=True)
    assert lgpio.claims == {}
    rig.start({"gpio.buttons.total_9": 17})
    rig.until_buttons(gpio="ready")
    lgpio.press(chip, 17)
    assert (rig.rolls(1), list(lgpio.claims)) == ([9], [(chip, 17)])


@pytest.mark.parametrize(
    ("wanted", "found"), [("mock", ("Mock", None)), ("lgpio", ("LGPIO", 15)), ("absent", None)]
)
def test_a_back_end_that_is_named_in_the_environment_wins(machine, monkeypatch, wanted, found):
    machine(NEWEST)
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", wanted)
    back_end = open_back_end()
    assert (back_end and (back_end.name, back_end.chip)) == found


def test_the_empty_wheel_of_lgpio_counts_as_not_installed(machine, monkeypatch):
    monkeypatch.setitem(sys.modules, "lgpio", ModuleType("lgpio"))
    assert (header_chip(), has_lgpio()) == (None, False)


def test_the_probe_answers_from_a_process_of_its_own(monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    assert probe({4}).back_end == "Mock"


def test_a_buzzer_keeps_a_pull_down_while_it_is_driven_and_afterwards_and_every_line_is_freed(rig, machine):
    lgpio = machine(NEWEST)
    rig.start({"gpio.buzzer": 5, "gpio.buttons.undo": 6, "gpio.buttons.roll": 17, "gpio.leds.seat_1": 3})
    rig.until_buttons(gpio="ready", taken=set())
    assert lgpio.pulls[15, 5] == Lgpio.SET_PULL_DOWN
    rig.devices.stop()
    up, down = Lgpio.SET_PULL_UP, Lgpio.SET_PULL_DOWN
    assert [lgpio.pulls[15, pin] for pin in (5, 6, 17, 3)] == [down, up, down, up]
    assert (lgpio.claims, lgpio.chips) == ({}, {})


def cells(*numbers):
    return struct.pack(f">{len(numbers)}I", *numbers)


# On both, I2C is on with GPIO 2 and 3, the UART with 14 and 15, and SPI is off.
PI_4_TREE = {
    "soc/gpio/compatible": b"brcm,bcm2711-gpio\0",
    "soc/gpio/pinctrl-0": cells(4),
    "soc/gpio/i2c1/phandle": cells(1),
    "soc/gpio/i2c1/brcm,pins": cells(2, 3),
    "soc/gpio/spi0/phandle": cells(2),
    "soc/gpio/spi0/brcm,pins": cells(9, 10, 11),
    "soc/gpio/uart/phandle": cells(3),
    "soc/gpio/uart/brcm,pins": cells(14, 15),
    "soc/gpio/defaults/phandle": cells(4),
    "soc/gpio/defaults/brcm,pins": cells(5, 6),
    "soc/i2c/pinctrl-0": cells(1),
    "soc/i2c/status": b"okay\0",
    "soc/spi/pinctrl-0": cells(2),
    "soc/spi/status": b"disabled\0",
    "soc/serial/pinctrl-0": cells(3),
}
PI_5_TREE = {
    "rp1/gpio/compatible": b"raspberrypi,rp1-gpio\0",
    "rp1/gpio/i2c1/phandle": cells(1),
    "rp1/gpio/i2c1/pins": b"gpio2\0gpio3\0",
    "rp1/gpio/spi0/phandle": cells(2),
    "rp1/gpio/spi0/pins": b"gpio9\0gpio10\0gpio11\0",
    "rp1/gpio/uart0/phandle": cells(3),
    "rp1/gpio/uart0/pin_txd/pins": b"gpio14\0",
    "rp1/gpio/uart0/pin_rxd/pins": b"gpio15\0",
    "rp1/i2c/pinctrl-0": cells(1),
    "rp1/spi/pinctrl-0": cells(2),
    "rp1/spi/status": b"disabled\0",
    "rp1/serial/pinctrl-0": cells(3),
    "soc/pinctrl/compatible": b"brcm,bcm2712c0-pinctrl\0",
    "soc/pinctrl/power/phandle": cells(4),
    "soc/pinctrl/power/pins": b"gpio20\0",
    "power_button/pinctrl-0": cells(4),
}


@pytest.mark.parametrize(("name", "tree"), [("a Pi 4", PI_4_TREE), (NEWEST, PI_5_TREE)])
def test_listening_claims_only_inputs_and_no_pin_of_a_bus_or_an_overlay(rig, machine, name, tree):
    lgpio, chip = machine(name), MACHINES[name][2]
    lgpio.users[4] = "sdmode"
    for file, value in tree.items():
        (device_tree.TREE / file).parent.mkdir(parents=True, exist_ok=True)
        (device_tree.TREE / file).write_bytes(value)
    taken = {2, 3, 4, 14, 15}
    rig.start()
    rig.devices.driver(ButtonDriver).listen(True)
    rig.until_buttons(gpio="ready", taken=taken)
    assert {line: claim[1] for line, claim in lgpio.claims.items()} == {
        (chip, pin): False for pin in set(range(2, 28)) - taken
    }
    assert look_at(set(range(28))).taken == taken
