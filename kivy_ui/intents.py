"""What a tap can mean, as plain data. `Controller.do` carries each one out."""

from collections.abc import Mapping
from typing import NamedTuple

from companion.jobs.stick import Stick
from companion.play.commands import Command
from companion.play.moves import Play, Tell
from companion.rules.events import Colour, Event
from kivy_ui.draft import Draft
from kivy_ui.place import Place
from kivy_ui.scene.scene import Intent


class Choice(NamedTuple):
    """A button, before it has a place on the screen."""

    id: str
    label: str
    intent: Intent | None  # None: out of use
    primary: bool = False
    colour: Colour | None = None  # a player's
    note: str = ""  # a second line


class Navigation(Intent, frozen=True):
    pass


class Open(Navigation, frozen=True):
    place: Place


class Back(Navigation, frozen=True):
    pass


class Home(Navigation, frozen=True):
    """Close every screen, and perhaps open one."""

    place: Place | None = None


class Change(Intent, frozen=True):
    """Replace the place on top with a changed one of its kind."""

    place: Place


class Send(Intent, frozen=True):
    command: Command
    then: Intent | None = None  # once it has worked


class InOrder(Intent, frozen=True):
    intents: tuple[Intent, ...]


class Say(Intent, frozen=True):
    """A word to the table, until the next tap or move. It may offer the way on."""

    text: str
    way_on: Choice | None = None


class Focus(Intent, frozen=True):
    """Bring a waiting call to the stage."""

    call: str


class PutAside(Intent, frozen=True):
    """Fold a call away. It stays due, and `Focus` brings it back."""

    call: str


class Dismiss(Intent, frozen=True):
    """Put a call away for the rest of this game."""

    call: str


class MarkRead(Intent, frozen=True):
    reports: frozenset[str]


class Redraft(Intent, frozen=True):
    draft: Draft


class ChangeSettings(Intent, frozen=True):
    changes: Mapping[str, object]


class FaceTheOtherSide(Intent, frozen=True):
    """Turn the open screen to the other side of the table."""


class Lock(Intent, frozen=True):
    pass


class Padlock(Intent, frozen=True):
    """Unlock the screen. It has to be held, so `TouchInput` carries it out."""


class TrySound(Intent, frozen=True):
    speech: bool


class TryOutputs(Intent, frozen=True):
    pass


class HoldDie(Intent, frozen=True):
    """The tower's last number was one die, which now waits for the other."""

    face: int


class Examine(Intent, frozen=True):
    """Run `doctor`."""


class CopyToStick(Intent, frozen=True):
    stick: Stick
    game: int | None  # None: a backup


class ListBackups(Intent, frozen=True):
    stick: Stick


class FetchBackup(Intent, frozen=True):
    stick: Stick
    name: str


class ShutDown(Intent, frozen=True):
    pass


def in_order(*intents: Intent | None) -> InOrder:
    return InOrder(tuple(intent for intent in intents if intent is not None))


def play(*gesture: Event, then: Intent | None = None) -> Send:
    return Send(Play(gesture), then)


def tell(*gesture: Event, then: Intent | None = None) -> Send:
    """Send events that may have happened some rolls ago."""
    return Send(Tell(gesture), then)


NOTHING = in_order()
