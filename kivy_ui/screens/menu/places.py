"""What each screen remembers, for the menu."""

from kivy_ui.place import Anywhere, Place, Workplace
from kivy_ui.scene.scene import Intent


class Menu(Anywhere, frozen=True):
    pass


class Fix(Place, frozen=True):
    pass


class History(Place, frozen=True):
    page: int = 0


class RollEditor(Workplace, frozen=True):
    line: int  # the roll's, in the record


class Confirm(Anywhere, frozen=True):
    """A question before one of the few things that cannot be undone."""

    question: str
    label: str
    intent: Intent

    is_dialog = True


class Preferences(Anywhere, frozen=True):
    pass


class Troubles(Anywhere, frozen=True):
    page: int = 0
