"""What follows from the screens that are open: whether throws count, and what the devices must report."""

from companion.devices.signals import BoardWish
from companion.devices.status import DeviceStatus
from companion.rules.state import State
from kivy_ui.screens.board.places import BoardCamera, BoardEntry, MapPainter, Placing
from kivy_ui.screens.hardware.places import ButtonTeaching, Hardware, SettingPicker, Teaching, WiringScreen
from kivy_ui.screens.setup.places import Seating
from kivy_ui.view import View

LAYING_OUT = (BoardCamera, BoardEntry, MapPainter, Placing)


def is_setting_up(view: View) -> bool:
    return any(isinstance(place, Seating) for place in (view.home, *view.stack))


def shows_seafarers(view: View) -> bool:
    return bool(view.draft.options.seafarers) if is_setting_up(view) else is_seafarers(view.state)


def has_special_building(view: View) -> bool:
    """Whether the game that is being set up, or played, has the special building phase."""
    return (view.draft.options if is_setting_up(view) else view.state).five_six == "special_build"


def records_rolls(view: View) -> bool:
    """Whether throws count. They do not while people throw to start, lay the board out, or try the tower."""
    if any(isinstance(place, Seating | Hardware) for place in (*view.covered, *view.stack)):
        return False
    laying_out = any(isinstance(place, LAYING_OUT) for place in view.stack)
    return not laying_out or view.state.rolls > 0


def shows_camera(view: View) -> bool:
    return isinstance(view.place, Hardware) and view.place.tab == "camera"


def wish_for_the_board(view: View) -> BoardWish | None:
    """The lands, while they are being read. While they are checked, the board is kept in sight."""
    place = view.place
    if isinstance(place, BoardCamera):
        return BoardWish("lands", place.taps if place.taps and len(place.taps) == 4 else ())
    return (
        BoardWish("pieces")
        if any(isinstance(one, BoardEntry) and one.draft.was_seen for one in view.stack)
        else None
    )


def listens_to_every_pin(view: View) -> bool:
    return isinstance(view.place, ButtonTeaching) and view.place.layout is not None


def looks_the_same(one: View, other: View) -> bool:
    """Whether two views draw the same. Only the hardware's screens show every change in a tower's report."""
    if one.snapshot is not other.snapshot or one._replace(status=other.status) != other:
        return False
    if isinstance(
        one.place, BoardCamera | Hardware | SettingPicker | Teaching | WiringScreen | ButtonTeaching
    ):
        return one.status == other.status
    return _at_a_glance(one.status) == _at_a_glance(other.status)


def _at_a_glance(status: DeviceStatus) -> object:
    words = [report.words() for report in status.reports if report.is_worth_showing()]
    tower = status.tower
    return status.half_roll, words, tower.doubt, min(2, tower.bare_rolls), tower.as_single_dice


def is_seafarers(state: State) -> bool:
    """Whether this is a Seafarers game: by the switch, or by a board with sea or gold on it."""
    lands = state.board.lands.values() if state.board else ()
    return state.seafarers or any(land.terrain in ("sea", "gold") for land in lands)
