"""Which screens may stay open, and what their headings say."""

from companion.devices.status import DeviceStatus
from companion.i18n import _
from companion.play import gestures
from companion.play.commands import Settle
from companion.play.news import call_of
from companion.rules import events as e
from companion.rules.tiles import HILDA, TILES
from companion.store.regulars import last_changes
from companion.words.names import seat_name
from companion.words.narration import tell
from kivy_ui.presenters import places as p
from kivy_ui.presenters.board import fog_of
from kivy_ui.presenters.history import recent_rolls
from kivy_ui.presenters.intents import Choice, Home, Send, in_order
from kivy_ui.presenters.regulars import with_id
from kivy_ui.presenters.table.tiles import is_seafarers
from kivy_ui.presenters.troubles import troubles
from kivy_ui.presenters.view import View

LAYING_OUT = (p.BoardEntry, p.MapPainter, p.Placing)


def applies(view: View, place: p.Place) -> bool:
    """False once the game has left this screen behind."""
    board = view.state.board if view.playing else None
    match place:
        case p.ExchangePicker(seat) | p.OtherTilePicker(seat, None):
            return view.playing and view.state.player(seat).owes
        case p.OtherTilePicker(seat, str(tile)):
            return (
                view.playing and view.state.player(seat).owes and view.state.holder(tile) not in (None, seat)
            )
        case p.NumberTokens(seat):
            return view.playing and view.state.holder(HILDA) == seat
        case p.ThrowTotal(doubt):
            return any(map(doubt.asks_the_same, view.snapshot.doubts))
        case p.PastGameScreen(number):
            looked_at = view.snapshot.looked_at
            return (
                looked_at is not None and looked_at.number == number and number in (view.snapshot.games or ())
            )
        case p.BoardEntry() | p.MapPainter() | p.SavedMaps():
            return view.playing and board is None
        case p.Placing():
            return board is not None and gestures.next_to_place(view.state) is not None
        case p.HexEditor():
            return board is not None and (place.hex in board.lands or place.hex in fog_of(board.lands))
        case p.BoardMap():
            return board is not None
        case p.RollEditor(line):
            return view.playing and line in recent_rolls(view.head)
        case p.RegularScreen(regular):
            return with_id(view, regular) is not None
        case p.RegularChanges():
            return bool(last_changes(view.snapshot.shelf))
        case p.Troubles():
            return bool(troubles(view))
    return True


def is_setting_up(view: View) -> bool:
    return any(isinstance(place, p.Seating) for place in (view.home, *view.stack))


def shows_seafarers(view: View) -> bool:
    return bool(view.draft.options.seafarers) if is_setting_up(view) else is_seafarers(view.state)


def has_special_building(view: View) -> bool:
    """By the house rules of the game that is being set up, or played."""
    return (view.draft.options if is_setting_up(view) else view.state).five_six == "special_build"


def records_rolls(view: View) -> bool:
    """People throw to see who starts, fiddle with the dice while the board is laid out, and try the tower."""
    if any(isinstance(place, p.Seating | p.Hardware) for place in (*view.covered, *view.stack)):
        return False
    laying_out = any(isinstance(place, LAYING_OUT) for place in view.stack)
    return not laying_out or view.state.rolls > 0


def shows_camera(view: View) -> bool:
    return isinstance(view.place, p.Hardware) and view.place.tab == "camera"


def listens_to_every_pin(view: View) -> bool:
    return isinstance(view.place, p.ButtonTeaching) and view.place.layout is not None


def looks_the_same(one: View, other: View) -> bool:
    """The tower's report changes with every line, and only the hardware's screens show that much of it."""
    if one.snapshot is not other.snapshot or one._replace(status=other.status) != other:
        return False
    if isinstance(one.place, p.Hardware | p.SettingPicker | p.Teaching | p.WiringScreen | p.ButtonTeaching):
        return one.status == other.status
    return _at_a_glance(one.status) == _at_a_glance(other.status)


def _at_a_glance(status: DeviceStatus) -> object:
    words = [report.words() for report in status.reports if report.is_worth_showing()]
    tower = status.tower
    return status.half_roll, words, tower.doubt, min(2, tower.bare_rolls), tower.as_single_dice


def uncounted_throw(view: View) -> Choice | None:
    """While the board is laid out, a throw counts only if the table says so."""
    doubt = view.snapshot.left_out
    if not doubt or not doubt.total or not isinstance(view.place, LAYING_OUT):
        return None
    label = _("{total}: not counted").format(total=doubt.total)
    count = in_order(Send(Settle(doubt, "new_roll")), Home())
    return Choice("count", label, count, note=_("Tap to count it as the first roll"))


def news_from_the_table(view: View) -> Choice | None:
    if not (view.rolled_away and view.playing and view.state.roll):
        return None
    if call := call_of(view.snapshot):
        words = _("{name}: {tile} calls").format(
            name=seat_name(view.state, call.seat), tile=TILES[call.tile].name
        )
        return Choice("table", words, Home(), primary=True)
    return Choice("table", tell(e.Roll(), view.state), Home())
