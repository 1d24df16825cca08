"""Setting buttons up: choosing one of the manual's layouts, or pressing each button when it is asked for.

Each step is saved at once, since the Pi is switched off for the wiring.
"""

from msgspec.structs import replace

from companion.devices.button_layouts import LAYOUTS, PLACES, Wiring, added, as_changes, spare_pin
from companion.devices.buttons import action_words
from companion.i18n import _
from kivy_ui.presenters.intents import NOTHING, Back, Change, ChangeSettings, Choice, Open, in_order
from kivy_ui.presenters.places import ButtonLayouts, ButtonTeaching, WiringScreen
from kivy_ui.presenters.view import View
from kivy_ui.scene.scene import Intent


def wiring_as(wiring: Wiring) -> Intent:
    return ChangeSettings(as_changes(wiring))


def is_in_use(view: View, layout: int) -> bool:
    return LAYOUTS[layout].wiring.wires().items() <= view.settings.gpio.wires().items()


def choosing(view: View, layout: int | None) -> Intent:
    """None stands for no buttons at all."""
    before, chosen = view.settings.gpio, LAYOUTS[layout].wiring if layout else Wiring()
    after = added(before, chosen) if layout else chosen
    left_out = tuple(wire for wire in chosen.wires().values() if wire not in after.wires().values())
    return in_order(_leaving_the_list(view), wiring_as(after), Open(WiringScreen(before, left_out)))


def moving_a_wire(view: View) -> Choice | None:
    """For the first wire whose pin something else has."""
    wiring = view.settings.gpio
    for pin, wire in wiring.wires().items():
        if pin in view.status.buttons.taken and (spare := spare_pin(wiring, pin)) is not None:
            label = _("Move {wire} to pin {place}").format(wire=action_words(wire), place=PLACES[spare])
            return Choice("move", label, wiring_as(wiring.with_wire_moved(pin, spare)))
    return None


def starting_to_teach(view: View) -> Intent:
    return in_order(_leaving_the_list(view), Open(ButtonTeaching(view.settings.gpio)))


def teaching_those_of(view: View, place: ButtonTeaching, layout: int) -> Intent:
    presses = view.status.buttons.presses
    return Change(replace(place, layout=layout, mark=presses[-1].number if presses else 0))


def asked_for(place: ButtonTeaching) -> list[str]:
    """Every button of this lesson, in order."""
    return list(LAYOUTS[place.layout].wiring.buttons) if place.layout else []


def taught(place: ButtonTeaching) -> dict[str, int]:
    return {action: pin for action, pin in zip(asked_for(place), place.pins, strict=False) if pin is not None}


def request(place: ButtonTeaching) -> str:
    action = asked_for(place)[len(place.pins)]
    kind, _underscore, number = action.partition("_")
    return _("Press the button for {name}").format(
        name=number if kind in ("total", "face") else action_words(action)
    )


def after_the_presses(view: View, place: ButtonTeaching) -> Intent:
    """A button that is already known only lights up."""
    after = place
    for number, pin in view.status.buttons.presses:
        if number > after.mark and len(after.pins) < len(asked_for(place)):
            after = replace(
                after, pins=after.pins if pin in after.pins else (*after.pins, pin), mark=number, pressed=pin
            )
    return NOTHING if after == place else _going_on_to(after)


def skipping(place: ButtonTeaching) -> Intent:
    return _going_on_to(replace(place, pins=(*place.pins, None), pressed=None))


def stepping_back(place: ButtonTeaching) -> Intent:
    if not place.pins:
        return Change(ButtonTeaching(place.before))
    return _going_on_to(replace(place, pins=place.pins[:-1], pressed=None))


def finishing(place: ButtonTeaching) -> Intent:
    return in_order(Back(), Open(WiringScreen(place.before)) if taught(place) else None)


def _going_on_to(place: ButtonTeaching) -> Intent:
    save = wiring_as(added(place.before, Wiring(taught(place)), was_pressed=True))
    return in_order(save, finishing(place) if len(place.pins) == len(asked_for(place)) else Change(place))


def _leaving_the_list(view: View) -> Intent | None:
    return Back() if isinstance(view.place, ButtonLayouts) else None
