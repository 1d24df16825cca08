"""Stories of setting buttons up, and of teaching a tower. They are the same for any table."""

from collections.abc import Iterator

from msgspec.structs import replace

from companion.devices.buttons import ButtonReport, PinPress
from companion.rules import events as e
from hardware.tower.transcript import Heard
from kivy_ui.gallery.props import TOWER, begin, only_for
from kivy_ui.gallery.rig import Rig
from kivy_ui.intents import Open
from kivy_ui.screens.hardware.places import Hardware


@only_for(4)
def buttons(rig: Rig, players: list[e.Seated]) -> Iterator[str]:
    def pretend(*pressed: str, taken: tuple[int, ...] = (), pins: tuple[int, ...] = ()) -> None:
        presses = tuple(PinPress(number, pin) for number, pin in enumerate(pins, 1))
        wiring, down = rig.view.settings.gpio, frozenset(pressed)
        rig.pretend(
            ButtonReport(gpio="ready", wiring=wiring, pressed=down, taken=frozenset(taken), presses=presses)
        )

    rig.do(Open(Hardware("buttons")))
    yield "buttons-none"
    rig.tap("layout:2")
    pretend("total_8")
    yield "wiring-totals"
    rig.tap("back")
    pretend("total_8", taken=(4,))
    yield "hardware-buttons"
    rig.tap("details")
    yield "hardware-buttons-details"
    rig.tap("change")
    yield "buttons-layouts"
    rig.tap("layout:5")
    pretend()
    yield "wiring-left-out"
    rig.tap("back", "change", "layout:1", "back", "change", "layout:5")
    pretend("key_5", taken=(3,))
    yield "wiring-keypad-and-seats"
    rig.tap("back", "change", "teach")
    yield "buttons-kinds"
    rig.tap("kind:2")
    pretend(pins=(4, 17, 27, 22, 10))
    yield "buttons-teaching"


@only_for(4)
def an_unknown_tower(rig: Rig, players: list[e.Seated]) -> Iterator[str]:
    begin(rig, players)
    heard = tuple(
        Heard(number, f"Número sacado: {face}", 0) for number, face in enumerate((3, 4, 4, 5, 1, 6, 2), 1)
    )
    unread = replace(TOWER, has_read=False, has_unread_throws=True, heard=heard[:3])
    rig.pretend(unread)
    yield "tower-unread"
    rig.tap("status")
    yield "hardware-tower-unread"
    rig.tap("teach")
    yield "teaching-waits"
    rig.pretend(replace(unread, heard=heard[:5]))
    rig.tap("face:5", "face:1")
    rig.pretend(replace(unread, heard=heard))
    rig.tap("face:6")
    yield "teaching"
    rig.tap("back")
    rig.pretend(replace(TOWER, last_roll=(6, 2)))
    yield "hardware-tower-works"
    rig.pretend(replace(TOWER, last_roll=(8,), bare_rolls=1))
    yield "hardware-tower-says"
