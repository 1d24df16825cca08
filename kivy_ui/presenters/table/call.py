"""One thing that the stage can say."""

from typing import NamedTuple

from kivy_ui.presenters.intents import Choice


class Call(NamedTuple):
    id: str
    title: str
    body: str = ""
    choices: tuple[Choice, ...] = ()
    chip: tuple[str, str] = ("", "")  # its two lines, while it waits beside the stage
    seat: int | None = None
    urgent: bool = False
    aside: bool = False  # it takes the stage only when tapped
    pinned: bool = False  # it always has a place among those that wait
    shows_map: bool = False
