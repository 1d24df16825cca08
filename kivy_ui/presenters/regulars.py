"""Regulars: seating one with a tap, and renaming, merging or removing one."""

from typing import get_args

from msgspec.structs import replace

from companion.i18n import _, ngettext
from companion.play.commands import RenameRegular
from companion.rules.events import Colour, Seated
from companion.store.regulars import Regular, regulars, same_name
from companion.words.names import printable
from kivy_ui.presenters import places as p
from kivy_ui.presenters.draft import Draft
from kivy_ui.presenters.intents import Back, Open, Redraft, Say, Send, in_order
from kivy_ui.presenters.view import View
from kivy_ui.scene.scene import Intent


def everybody(view: View) -> list[Regular]:
    return regulars(view.snapshot.shelf, view.snapshot.games or {})


def named(view: View, name: str) -> Regular | None:
    return next((one for one in everybody(view) if same_name(one.name) == same_name(name)), None)


def label(regular: Regular) -> str:
    """An imported name can be far longer than a typed one."""
    name = printable(regular.name)
    return name if len(name) <= 14 else f"{name[:13]}…"


def record(regular: Regular) -> str:
    games = ngettext("{count} game", "{count} games", regular.games).format(count=regular.games)
    return f"{games} · " + ngettext("{count} win", "{count} wins", regular.wins).format(count=regular.wins)


def seat_of(draft: Draft, regular: Regular) -> Seated | None:
    return next((one for one in draft.players if same_name(one.name) == same_name(regular.name)), None)


def seating(draft: Draft, regular: Regular) -> Intent:
    """In their usual colour, or else in a free one. A second tap unseats them."""
    if seated := seat_of(draft, regular):
        return Redraft(draft.toggled(seated.colour))
    taken = {player.colour for player in draft.players}
    colour = next((colour for colour in (regular.colour, *get_args(Colour)) if colour not in taken), None)
    if colour is None:
        return Say(_("All six seats are taken. Tap a colour to free one."))
    return Redraft(replace(draft, players=(*draft.players, Seated(name=regular.name, colour=colour))))


def suggestions(view: View, place: p.Keyboard) -> list[Regular]:
    """Those who are not at the table, and whose names begin with what is typed."""
    players = view.state.players if place.in_game else view.draft.players
    seated = {same_name(player.name) for player in players}
    others = [one for one in everybody(view) if same_name(one.name) not in seated]
    return [one for one in others if same_name(one.name).startswith(same_name(place.name))]


def renaming(view: View, old: str, new: str) -> Intent:
    """From the keyboard, which lies over that regular's screen."""
    other = named(view, new)
    if other and same_name(old) != same_name(new):
        return merging(old, other)
    return Send(RenameRegular(old, new), then=Back())


def merging(old: str, into: Regular) -> Intent:
    question = _("Are {one} and {other} one person? Their games will count together, as {other}.")
    merge = in_order(Back(), Send(RenameRegular(old, into.name)))
    return Open(p.Confirm(question.format(one=printable(old), other=printable(into.name)), _("Merge"), merge))


def removing(name: str) -> Intent:
    question = _("Remove {name} from the regulars? The games stay as they were played.")
    return Open(p.Confirm(question.format(name=printable(name)), _("Remove"), Send(RenameRegular(name, ""))))
