"""One thing that the stage can say."""

from typing import NamedTuple

from kivy_ui.scene.scene import Action
from kivy_ui.scene.theme import Paint


class Choice(NamedTuple):
    id: str
    label: str
    action: Action
    primary: bool = False
    paint: Paint | None = None


class Call(NamedTuple):
    id: str
    title: str
    body: str = ""
    choices: tuple[Choice, ...] = ()
    chip: tuple[str, str] = ("", "")  # its two lines, while it waits beside the stage
    seat: int | None = None
    urgent: bool = False
    aside: bool = False  # it takes the stage only when tapped
