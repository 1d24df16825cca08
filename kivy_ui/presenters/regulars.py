"""Regulars: seating one with a tap, and renaming, merging or removing one."""

from typing import get_args

from msgspec.structs import replace

from companion.i18n import _, ngettext
from companion.play.shelf_commands import MergeRegular, RenameRegular, TakeBack
from companion.rules.events import Colour, Seated
from companion.store.regulars import after_merges, listed_as, name_key
from companion.store.shelf import Regular, Shelf
from companion.store.totals import Standing
from companion.words.names import printable
from kivy_ui.presenters import places as p
from kivy_ui.presenters.draft import Draft
from kivy_ui.presenters.intents import Back, Open, Redraft, Say, Send, in_order
from kivy_ui.presenters.view import View
from kivy_ui.scene.scene import Intent


def everybody(view: View) -> tuple[Standing, ...]:
    return view.snapshot.totals.regulars if view.snapshot.totals else ()


def with_id(view: View, regular_id: str) -> Standing | None:
    return next((one for one in everybody(view) if one.id == regular_id), None)


def label(regular: Standing) -> str:
    return _short(regular.name)


def record(regular: Standing) -> str:
    games = ngettext("{count} game", "{count} games", regular.games).format(count=regular.games)
    return f"{games} · " + ngettext("{count} win", "{count} wins", regular.wins).format(count=regular.wins)


def seat_of(draft: Draft, regular: Standing) -> Seated | None:
    return next((one for one in draft.players if name_key(one.name) == name_key(regular.name)), None)


def seating(draft: Draft, regular: Standing) -> Intent:
    """Seat a regular in their usual colour, or else in a free one. A second tap unseats them."""
    if seated := seat_of(draft, regular):
        return Redraft(draft.toggled(seated.colour))
    taken = {player.colour for player in draft.players}
    colour = next((colour for colour in (regular.colour, *get_args(Colour)) if colour not in taken), None)
    if colour is None:
        return Say(_("All six seats are taken. Tap a colour to free one."))
    return Redraft(replace(draft, players=(*draft.players, Seated(name=regular.name, colour=colour))))


def suggestions(view: View, place: p.Keyboard) -> list[Standing]:
    """The regulars who are not at the table, and whose names begin with what is typed."""
    players = view.state.players if place.in_game else view.draft.players
    seated = {name_key(player.name) for player in players}
    others = [one for one in everybody(view) if name_key(one.name) not in seated]
    return [one for one in others if name_key(one.name).startswith(name_key(place.name))]


def renaming(view: View, regular: Standing, name: str) -> Intent:
    """Rename a regular from the keyboard. Another regular's name asks whether the two are one."""
    other = listed_as(view.snapshot.shelf, name)
    if not other or other.id == regular.id:
        return Send(RenameRegular(regular.id, name), then=in_order(Back(), Back()))
    question = _("Are {one} and {other} one person? Their games will count together, as {other}.")
    question = question.format(one=printable(regular.name), other=printable(other.name))
    return Open(p.Confirm(question, _("Merge"), merging(regular.id, other.id)))


def merging(regular_id: str, into_id: str) -> Intent:
    return in_order(Back(), Send(MergeRegular(regular_id, into_id)))


def change_in_words(shelf: Shelf, regular: Regular) -> str:
    """The last thing that was done to this regular."""
    change = regular.history[-1]
    words = {
        "renamed": _("{old} is now {new}"),
        "merged": _("{old} counts as {new}"),
        "removed": _("{old} is removed"),
    }[change.kind]
    return words.format(old=_short(change.name_before), new=_short(after_merges(shelf, regular.id).name))


def taking_back(regular: Regular) -> Intent:
    return Send(TakeBack(regular.id, regular.history[-1]))


def _short(name: str) -> str:
    """Cut a name for a button. An imported one can be far longer than a typed one."""
    name = printable(name)
    return name if len(name) <= 14 else f"{name[:13]}…"
