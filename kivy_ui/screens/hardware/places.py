"""What each screen remembers, for the machine and its devices."""

from typing import Literal

from companion.devices.button_layouts import Wiring
from companion.devices.tower_learner import Lesson
from kivy_ui.place import Anywhere


class Hardware(Anywhere, frozen=True):
    tab: Literal["tower", "camera", "buttons", "sound", "check"] = "tower"
    framing: tuple[int, int, int, int] | None = None  # the camera's frame, while it is being dragged
    page: int = 0  # of the findings
    details: bool = False


class ButtonLayouts(Anywhere, frozen=True):
    pass


class WiringScreen(Anywhere, frozen=True):
    before: Wiring | None = None  # set just after a change, which can then be taken back
    left_out: tuple[str, ...] = ()  # wires of the chosen layout, whose pins other buttons have


class ButtonTeaching(Anywhere, frozen=True):
    before: Wiring
    layout: int | None = None  # whose buttons are asked for, once that is chosen
    pins: tuple[int | None, ...] = ()  # for each button so far; None if there is no such button
    mark: int = 0  # the last press that has been dealt with
    pressed: int | None = None  # and its pin


class FirstCheck(Anywhere, frozen=True):
    confirmed: frozenset[str] = frozenset()  # the questions that got a Yes


class StickScreen(Anywhere, frozen=True):
    choosing: Literal["", "game", "backup"] = ""
    page: int = 0


class SettingPicker(Anywhere, frozen=True):
    key: str

    is_dialog = True


class Teaching(Anywhere, frozen=True):
    mark: int | None = None  # the tower's last line before this throw. It is set as the screen opens.
    lesson: Lesson = Lesson()
    first_die: int | None = None
    misfits: int = 0  # throws in a row that nothing could read
    remark: str = ""
