"""The state of the tower and the buttons, in the player's language."""

from typing import Literal, NamedTuple

from companion.devices.status import DeviceStatus
from companion.devices.tower_reader import SeenLine
from companion.i18n import N_, _

Level = Literal["ok", "off", "warn"]


class Words(NamedTuple):
    chip: str  # 14 characters at most
    level: Level
    sentence: str


_TOWER = {
    "starting": Words(N_("No tower"), "off", N_("Looking for a tower.")),
    "off": Words(N_("Tower off"), "off", N_("The tower is switched off. Choose a port to use one.")),
    "searching": Words(N_("No tower"), "off", N_("No tower found. Plug one in by USB, or tap the numbers.")),
    "choose": Words(
        N_("Which tower?"), "warn", N_("Several USB devices are plugged in. Choose the tower's port.")
    ),
    "connected": Words(N_("Tower"), "ok", N_("The tower is connected on {port} at {baud} baud.")),
    "wrong_baud": Words(
        N_("Tower speed?"),
        "warn",
        N_("The tower's text is garbled. Trying {baud} baud: roll again, or set its speed."),
    ),
    "missing": Words(
        N_("Tower lost"), "warn", N_("Nothing is at {port}. Check the cable, or choose another port.")
    ),
    "denied": Words(
        N_("Tower locked"),
        "warn",
        N_("No permission to read {port}. Add this user to the dialout group, then restart."),
    ),
    "busy": Words(N_("Tower busy"), "warn", N_("Another program is using {port}. Close that program.")),
    "unusable": Words(
        N_("Tower fault"),
        "warn",
        N_("{port} does not work as a serial port. Replug it, or choose another port."),
    ),
    "flooded": Words(
        N_("Tower fault"),
        "warn",
        N_("The tower sends too many rolls, so they are ignored. Check its sensor."),
    ),
}
_BUTTONS = {
    "starting": Words(N_("No buttons"), "off", N_("Looking for buttons.")),
    "off": Words(
        N_("No buttons"), "off", N_("No pins are in use. List them under [gpio] in the settings file.")
    ),
    "ready": Words(N_("Buttons"), "ok", N_("The buttons are ready.")),
    "mock": Words(
        N_("Pretend pins"),
        "warn",
        N_("The pins are pretend (mock). Unset GPIOZERO_PIN_FACTORY to use real ones."),
    ),
    "unavailable": Words(
        N_("No GPIO"),
        "warn",
        N_("No GPIO pins were found. Buttons need a Raspberry Pi, lgpio and the gpio group."),
    ),
    "failed": Words(
        N_("Pin fault"),
        "warn",
        N_("Pin {pin} cannot be used. Close the program that has it, or choose another pin."),
    ),
    "stuck": Words(
        N_("Button stuck"), "warn", N_("Stuck down: {buttons}. Free the button, or check its wires.")
    ),
}
_LINES = {
    "roll": N_("Roll: {roll}"),
    "correction": N_("Corrected to {roll}"),
    "repeat": N_("The same throw"),
    "sum": N_("The same throw"),
    "half": N_("One die: {roll}"),
    "fell": N_("Dice fell"),
    "hello": N_("Tower started"),
    "stray": N_("First die missing"),
    "impossible": N_("Not a possible roll"),
    "damaged": N_("Damaged"),
    "cut": N_("Cut off"),
    "noise": N_("Noise"),
    "too_long": N_("Too long"),
    "flood": N_("Too fast"),
    "unread": N_("Not read"),
}
_ACTIONS = {
    "total": N_("Total {number}"),
    "face": N_("Die {number}"),
    "seat": N_("Seat {number}"),
    "key": N_("Key {number}"),
    "roll": N_("Roll"),
    "undo": N_("Undo"),
    "end_turn": N_("End turn"),
}


def tower_words(status: DeviceStatus) -> Words:
    label = next((port.label for port in status.candidates if port.path == status.port), status.port)
    words = _TOWER["flooded" if status.flooded and status.tower == "connected" else status.tower]
    return _filled(words, port=label, baud=status.baud)


def button_words(status: DeviceStatus) -> Words:
    stuck = ", ".join(action_words(action) for action in status.actions if action in status.stuck)
    words = _filled(_BUTTONS["stuck" if stuck else status.gpio], buttons=stuck, pin=status.failed_pin)
    if stuck and status.gpio == "mock":
        return words._replace(sentence=f"{words.sentence} {_(_BUTTONS['mock'].sentence)}")
    return words


def line_words(line: SeenLine) -> str:
    """How a line from the tower was read."""
    roll = " + ".join(map(str, line.values))
    return _(_LINES[line.read_as]).format(
        roll=f"{roll} = {sum(line.values)}" if len(line.values) > 1 else roll
    )


def action_words(action: str) -> str:
    """The name of one of `DeviceStatus.actions`."""
    kind, _underscore, number = action.partition("_")
    return _(_ACTIONS.get(action) or _ACTIONS[kind]).format(number=number)


def _filled(words: Words, **facts: object) -> Words:
    return Words(_(words.chip), words.level, _(words.sentence).format(**facts))
