"""Regulars, as several screens list, seat and merge them."""

from typing import get_args

from msgspec.structs import replace

from companion.i18n import _, ngettext
from companion.play.shelf_commands import MergeRegular
from companion.rules.events import Colour, Seated
from companion.store.regulars import name_key
from companion.store.totals import Standing
from companion.words.names import printable
from kivy_ui.draft import Draft
from kivy_ui.intents import Back, Redraft, Say, Send, in_order
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Intent, Scene
from kivy_ui.scene.theme import PLAYERS
from kivy_ui.view import View


def regular_button(
    scene: Scene, rect: Rect, regular: Standing, intent: Intent, seated: Seated | None = None, note: str = ""
) -> None:
    """Draw a regular with a house in their usual colour or, once seated, all in the colour that they got."""
    paint = PLAYERS[seated.colour] if seated else scene.paint()
    scene.button(f"regular:{regular.name}", rect, "", intent, paint=paint)
    sign, words = rect.inset(6, 3).left(22, 4)
    scene.icon(
        sign, icons.TICK if seated else icons.HOUSE, paint.ink if seated else PLAYERS[regular.colour].fill
    )
    if note:
        words, below = words.centred(words.w, 48).top(27, 0)
        scene.text(below, note, 16, paint.soft or paint.ink, squeeze=0.6)
    scene.text(words, short_name(regular.name), 20, paint.ink, bold=True, squeeze=0.4)


def everybody(view: View) -> tuple[Standing, ...]:
    return view.snapshot.totals.regulars if view.snapshot.totals else ()


def record(view: View, regular: Standing) -> str:
    """A regular's finished games and wins, in words."""
    assert view.snapshot.totals, "regulars come with the totals"
    figures = view.snapshot.totals.league.figures_of(regular.id)
    games = ngettext("{count} game", "{count} games", figures.games).format(count=figures.games)
    return f"{games} · " + ngettext("{count} win", "{count} wins", figures.wins).format(count=figures.wins)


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


def merging(regular_id: str, into_id: str) -> Intent:
    return in_order(Back(), Send(MergeRegular(regular_id, into_id)))


def short_name(name: str) -> str:
    """Cut a name for a button. An imported one can be far longer than a typed one."""
    name = printable(name)
    return name if len(name) <= 14 else f"{name[:13]}…"
