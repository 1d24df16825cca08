"""How each device stands, and what to do about it, for somebody who knows no computers."""

from typing import NamedTuple

from companion.devices.button_layouts import PLACES, missing_numbers
from companion.devices.buttons import ButtonReport, action_words
from companion.devices.camera import CameraReport
from companion.devices.driver import Level
from companion.devices.tower import TowerReport
from companion.i18n import N_, _


class DeviceVerdict(NamedTuple):
    level: Level
    headline: str
    remedy: str = ""

    def __str__(self) -> str:
        return f"{self.headline}. {self.remedy}".strip()


_NEEDS_A_KEYBOARD = N_("Mending it takes a keyboard: see Details.")
_TOWER = {
    "starting": (N_("No tower is plugged in"), N_("Plug it in by USB. Some cables only charge.")),
    "searching": (N_("No tower is plugged in"), N_("Plug it in by USB. Some cables only charge.")),
    "off": (N_("The tower is switched off"), N_("Choose the tower to use one.")),
    "choose": (N_("Several USB devices are plugged in"), N_("Choose the tower, or unplug the others.")),
    "waiting": (N_("A tower is plugged in"), N_("Throw the dice to try it. If no roll shows, teach it.")),
    "unread": (N_("The app cannot read this tower yet"), N_("Teach it. That takes three throws.")),
    "connected": (N_("The tower works"), N_("If a roll shows wrongly, teach it.")),
    "wrong_baud": (
        N_("The tower's words are garbled"),
        N_("Keep throwing. The app is looking for its speed."),
    ),
    "missing": (N_("The tower is unplugged"), N_("Check its cable, or choose another tower.")),
    "denied": (N_("The app is not allowed to read the tower"), _NEEDS_A_KEYBOARD),
    "busy": (N_("Another program is using the tower"), N_("Close that program.")),
    "unusable": (N_("The tower does not answer"), N_("Plug it in again, or choose another tower.")),
    "flooded": (N_("The tower sends too many rolls"), N_("They are ignored. Check its sensor.")),
}
_BUTTONS = {
    "starting": (N_("Looking for the buttons"), ""),
    "off": (N_("No buttons are set up"), N_("Choose how they are wired, or teach them.")),
    "ready": (N_("The buttons are ready"), N_("Press each one. It lights up here.")),
    "mock": (N_("These pins are pretend"), N_("Real buttons do nothing until that is changed.")),
    "unavailable": (N_("The app finds no pins"), N_("Buttons need a Raspberry Pi. On one, open Check.")),
    "taken": (
        N_("Not working: {lost}"),
        N_("Something else has pin {place} (GPIO {pin}). Move the wire to a free one."),
    ),
    "stuck": (N_("Stuck down: {stuck}"), N_("Free the button, or check its wires.")),
}
_CAMERA = {
    "off": (N_("The camera is off"), N_("Over a tray, it reads your own dice. Switch it on to aim it.")),
    "no_extra": (N_("The camera's software is not installed"), _NEEDS_A_KEYBOARD),
    "no_program": (N_("The camera's software is not installed"), _NEEDS_A_KEYBOARD),
    "starting": (N_("The camera is starting"), ""),
    "restarting": (N_("The camera is starting again"), N_("Tap the numbers in the meantime.")),
    "watching": (N_("The camera is watching"), ""),
    "board_only": (
        N_("The board fills the picture"),
        N_("For the dice too, raise the camera until a tray fits beside it."),
    ),
    "ended": (N_("The film has ended"), ""),
    "cut": (N_("The film is cut off or damaged"), ""),
    "missing": (N_("No camera was found"), N_("Check its cable.")),
    "denied": (N_("The app is not allowed to use the camera"), _NEEDS_A_KEYBOARD),
    "unusable": (
        N_("The camera gives no picture"),
        N_("Plug it in again, and close any program that uses it."),
    ),
}
MOST_NAMED = 3


def tower_verdict(tower: TowerReport) -> DeviceVerdict:
    return _translated(tower.words().level, *_TOWER[tower.state])


def unread_tower_verdict() -> DeviceVerdict:
    return _translated("warn", *_TOWER["unread"])


def buttons_verdict(buttons: ButtonReport) -> DeviceVerdict:
    if buttons.state in ("ready", "mock") and (missing := missing_numbers(buttons.wiring)):
        headline = _("No button for: {missing}").format(missing=first_few(missing))
        return DeviceVerdict(
            "warn", headline, _("Teach the buttons again, or tap such a roll on the screen.")
        )
    lost, stuck = buttons.taken_wires, buttons.stuck_in_order
    level, headline, remedy = _translated(buttons.words().level, *_BUTTONS[buttons.state])
    pin = next(iter(lost), 0)
    headline = headline.format(lost=first_few(list(lost.values())), stuck=first_few(stuck))
    return DeviceVerdict(level, headline, remedy.format(pin=pin, place=PLACES[pin]))


def camera_verdict(camera: CameraReport) -> DeviceVerdict:
    return _translated(camera.words().level, *_CAMERA[camera.state])


def second_camera_verdict(camera: CameraReport) -> DeviceVerdict:
    """For the board's own camera, when it has a fault."""
    return DeviceVerdict("warn", _("The board's camera gives no picture"), str(camera_verdict(camera)))


def first_few(wires: list[str]) -> str:
    return ", ".join(map(action_words, wires[:MOST_NAMED])) + "…" * (len(wires) > MOST_NAMED)


def _translated(level: Level, headline: str, remedy: str) -> DeviceVerdict:
    return DeviceVerdict(level, _(headline), remedy and _(remedy))
