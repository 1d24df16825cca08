"""The tower's settings, and teaching an unknown tower: roll, then tap what the dice show."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from companion.devices.tower_learner import UNTAUGHT, Sample, check, learn
from companion.i18n import _
from companion.play.commands import Settle
from companion.rules import events as e
from companion.settings import SerialSettings
from kivy_ui.presenters.intents import Back, Change, ChangeSettings, Home, Open, Say, Send, in_order
from kivy_ui.presenters.places import Hardware, Teaching
from kivy_ui.presenters.view import View
from kivy_ui.scene.scene import Intent


class Setting(NamedTuple):
    title: str
    choices: dict[object, str]
    current: object


def tower_settings(view: View) -> dict[str, Setting]:
    tower, serial = view.status.tower, view.settings.serial
    ports: dict[object, str] = {"auto": _("Find it by itself")}
    ports |= {port.path: port.label for port in tower.candidates}
    if serial.port != "off":
        ports.setdefault(serial.port, serial.port)
    ports["off"] = _("Off")
    rates: dict[object, str] = {rate: str(rate) for rate in sorted({*tower.usual_rates, serial.baud})}
    meanings: dict[object, str] = {"total": _("The total"), "die": _("One die")}
    return {
        "serial.port": Setting(_("Port"), ports, serial.port),
        "serial.baud": Setting(_("Speed (baud)"), rates, serial.baud),
        "serial.single_number": Setting(_("A lone number is"), meanings, serial.single_number),
    }


def teaching_question(place: Teaching) -> str:
    if place.first_die:
        return _("One die shows {face}. Tap the other.").format(face=place.first_die)
    if place.proposal is not None:
        return _("That looks right. Roll once more to check, and tap both dice.")
    return _("Throw {count}: roll, then tap what each die shows.").format(count=len(place.samples) + 1)


def tap_die(view: View, place: Teaching, face: int) -> Intent:
    if place.first_die is None:
        return Change(replace(place, first_die=face))
    tower = view.status.tower
    sample = Sample.of(tower.heard_since(place.mark), (place.first_die, face))
    place = replace(place, first_die=None, mark=tower.mark, remark="")
    if not sample.lines:
        return Change(
            replace(place, remark=_("The tower sent nothing for that throw. Roll first, then tap."))
        )
    if place.proposal is not None and check(place.proposal, sample):
        return _learned(view, place.proposal)
    samples = (*place.samples, sample)
    lesson = learn(samples)
    if lesson.state == "cannot":
        remark = _("Those lines do not match the dice. Check the speed, and start again.")
        return Change(Teaching(place.mark, remark=remark))
    return Change(
        replace(place, samples=samples, proposal=lesson.changes if lesson.state == "ready" else None)
    )


def _learned(view: View, proposal: Mapping[str, object]) -> Intent:
    """Whatever the tower said until now was read in the old way."""
    words = _("The tower is learned and saved.")
    story = view.head.story() if view.playing else ()
    if any(isinstance(step.event, e.Roll) and step.event.source == "tower" for step in story):
        words = _("The tower is learned and saved. Check its earlier rolls under Menu > History.")
    last_throw = view.snapshot.left_out
    return in_order(
        Back(),
        ChangeSettings({**UNTAUGHT, **proposal, "serial.bare_numbers": "right"}),
        Send(Settle(last_throw, "dismiss_all")) if last_throw else None,
        Say(words),
    )


def forgetting(view: View) -> Intent | None:
    serial, untaught = view.settings.serial, SerialSettings()
    if (serial.pattern, serial.habits) == (None, untaught.habits) and serial.bare_numbers != "wrong":
        return None
    return ChangeSettings(UNTAUGHT | {"serial.bare_numbers": None})


def teaching(view: View, remark: str = "") -> Intent:
    """Over the Hardware screen, so that its throws stay out of the game."""
    return in_order(Home(Hardware()), Open(Teaching(view.status.tower.mark, remark=remark)))
