"""The tower's settings, and teaching an unknown tower: roll, then tap what the dice show."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from companion.devices.tower_learner import UNTAUGHT, Sample, after_a_throw
from companion.i18n import _
from companion.play.commands import Settle
from companion.rules import events as e
from companion.settings import SerialSettings
from kivy_ui.presenters.intents import Back, Change, ChangeSettings, Home, Open, Say, Send, in_order
from kivy_ui.presenters.places import Hardware, Teaching
from kivy_ui.presenters.view import View
from kivy_ui.scene.scene import Intent

MOST_MISFITS = 2  # in a row. More are no slip of the finger.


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
    return _("Throw {count}: roll, then tap what each die shows.").format(count=len(place.lesson.samples) + 1)


def tap_die(view: View, place: Teaching, face: int) -> Intent:
    if place.first_die is None:
        return Change(replace(place, first_die=face))
    tower = view.status.tower
    sample = Sample.of(tower.heard_since(place.mark or 0), (place.first_die, face))
    if not sample.lines:
        remark = _("The tower sent nothing for that throw. Roll first, then tap.")
        return Change(Teaching(tower.mark, place.lesson, remark=remark))
    lesson = after_a_throw(place.lesson, sample)
    if lesson.is_learned and lesson.changes:
        return _learned(view, lesson.changes)
    remark, misfits = "", 0
    if not lesson.samples or lesson.samples[-1] is not sample:
        misfits = place.misfits + 1
        remark = _(
            "The tower's words did not fit those dice. Roll again, and tap exactly what each die shows."
        )
        if misfits >= MOST_MISFITS:
            remark = _(
                "This tower may be beyond the app, which needs the dice as digits. You can still tap totals."
            )
    elif len(lesson.samples) <= len(place.lesson.samples):
        remark = _("That fits, but an earlier throw does not, so it is left out.")
    elif len(lesson.samples) >= lesson.throws_needed:
        remark = _("Those throws could be read in two ways. One more will tell.")
    return Change(Teaching(tower.mark, lesson, misfits=misfits, remark=remark))


def _learned(view: View, changes: Mapping[str, object]) -> Intent:
    """Whatever the tower said until now was read in the old way."""
    words = _("The tower is learned and saved.")
    story = view.head.story() if view.playing else ()
    if any(isinstance(step.event, e.Roll) and step.event.source == "tower" for step in story):
        words = _("The tower is learned and saved. Check its earlier rolls under Menu > History.")
    save = ChangeSettings({**UNTAUGHT, **changes, "serial.bare_numbers": "right"})
    return in_order(Back(), save, dropping_trial_throws(view), Say(words))


def dropping_trial_throws(view: View) -> Intent | None:
    last_throw = view.snapshot.left_out
    return Send(Settle(last_throw, "dismiss_all")) if last_throw else None


def forgetting(view: View) -> Intent | None:
    serial, untaught = view.settings.serial, SerialSettings()
    is_untaught = (serial.pattern, serial.tower_format, serial.single_number) == (
        None,
        untaught.tower_format,
        "total",
    )
    if is_untaught and serial.bare_numbers != "wrong":
        return None
    return ChangeSettings(UNTAUGHT | dict.fromkeys(("serial.bare_numbers", "serial.single_number")))


def teaching(view: View, remark: str = "") -> Intent:
    """Over the Hardware screen, so that its throws stay out of the game."""
    return in_order(Home(Hardware()), Open(Teaching(remark=remark)))
