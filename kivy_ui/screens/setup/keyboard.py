"""Typing a name on screen."""

from functools import partial

from msgspec.structs import replace

from companion.i18n import _, language
from companion.play.shelf_commands import RenameRegular, SaveMap
from companion.rules import events as e
from companion.store.regulars import listed_as, name_key
from companion.store.shelf import SavedMap
from companion.store.totals import Standing
from companion.words.names import COLOURS, LONGEST_NAME, printable
from kivy_ui.intents import (
    NOTHING,
    Back,
    Change,
    Open,
    Redraft,
    Say,
    Send,
    in_order,
    play,
)
from kivy_ui.parts.buttons import ROW
from kivy_ui.parts.heading import corner, heading
from kivy_ui.parts.regulars import everybody, merging, short_name
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Intent, Scene
from kivy_ui.scene.theme import PALE, PLAYERS
from kivy_ui.screens.menu.places import Confirm
from kivy_ui.screens.registry import screen
from kivy_ui.screens.setup.places import Keyboard, Naming
from kivy_ui.view import View

LETTERS = {
    "en": ("éèáàíóñçäöü", "qwertyuiop", "asdfghjkl'", "zxcvbnm-"),
    "cs": ("áčďéěíňóřšťúůýž", "qwertzuiop", "asdfghjkl'", "yxcvbnm-"),
    "de": ("äöüßéèáàç", "qwertzuiop", "asdfghjkl'", "yxcvbnm-"),
}
DIGITS = "1234567890"
SUGGESTED, SUGGESTION = 3, 150  # how many regulars, and the width of each
LONGEST_MAP_NAME = 24


def typed(view: View, place: Keyboard | Naming, key: str) -> Intent:
    """What a key does: a character, `backspace` or `enter`."""
    if key == "enter":
        return name_given(view, place, place.name.strip())
    if key == "backspace":
        return Change(replace(place, name=place.name[:-1]))
    if len(key) == 1 and key.isprintable():
        longest = LONGEST_MAP_NAME if is_of_a_map(place) else LONGEST_NAME
        return Change(replace(place, name=(place.name + key)[:longest], shifted=None))
    return NOTHING


@screen(Naming, on_key=typed)
def draw_naming(scene: Scene, view: View, place: Naming) -> None:
    field, keys = heading(scene, view, _("Name the map") if is_of_a_map(place) else _("Rename")).top(62, 12)
    scene.box(field, PALE.fill)
    scene.text(field.inset(16, 0), f"{printable(place.name)}|", 32, PALE.ink, bold=True)
    _keys(scene, keys, view, place)


@screen(Keyboard, on_key=typed)
def draw(scene: Scene, view: View, place: Keyboard) -> None:
    known = suggestions(view, place)[:SUGGESTED]
    width = SUGGESTION * len(known)
    top, keys = heading(scene, view, _("Name and colour"), reserve=width).top(62, 12)
    for cell, regular in zip(corner(scene, width).columns(len(known)), known, strict=True):
        choose = partial(name_given, view, place, regular.name)
        scene.button(f"regular:{regular.name}", cell, short_name(regular.name), choose, chosen=True)
    colours, field = top.right(6 * ROW + 30, 12)
    paint = PLAYERS[place.colour]
    scene.box(field, paint.fill)
    name = f"{place.name}|" if place.name else _(COLOURS[place.colour])
    scene.text(field.inset(16, 0), name, 32, paint.ink, bold=True)
    for cell, (colour, swatch) in zip(colours.columns(6), PLAYERS.items(), strict=True):
        tick = icons.TICK if colour == place.colour else ""
        scene.button(
            f"colour:{colour}", cell, "", Change(replace(place, colour=colour)), paint=swatch, icon=tick
        )
    _keys(scene, keys, view, place)


def _keys(scene: Scene, rect: Rect, view: View, place: Keyboard | Naming) -> None:
    key = partial(typed, view, place)
    capital = place.name[-1:] in ("", " ", "-") if place.shifted is None else place.shifted
    layout = (DIGITS,) * is_of_a_map(place) + LETTERS[language()]
    *rows, last = rect.rows(len(layout) + 1)
    with scene.repeatable():
        for row, letters in zip(rows, layout, strict=True):
            if row is rows[-1]:
                shift, row = row.left(row.w / 10)
                erase, row = row.right(row.w / 9)
                shifted = Change(replace(place, shifted=not capital))
                scene.button("shift", shift, "", shifted, icon=icons.SHIFT, chosen=capital)
                scene.button("erase", erase, "", key("backspace"), icon=icons.ERASE)
            for cell, letter in zip(row.columns(len(letters), 4), letters, strict=True):
                shown = letter.upper() if capital and letter != "ß" else letter
                scene.button(f"key:{letter}", cell, shown, key(shown), size=24)
    clear, space, done = last.columns((1, 2, 1))
    scene.button("clear", clear, _("Clear"), Change(replace(place, name="")))
    scene.button("key: ", space, _("Space"), key(" "))
    scene.button("done", done, _("Done"), key("enter"), primary=True)


def suggestions(view: View, place: Keyboard) -> list[Standing]:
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
    return Open(Confirm(question, _("Merge"), merging(regular.id, other.id)))


def is_of_a_map(place: Keyboard | Naming) -> bool:
    return isinstance(place, Naming) and isinstance(place.subject, SavedMap)


def name_given(view: View, place: Keyboard | Naming, name: str) -> Intent:
    if isinstance(place, Keyboard):
        rename = e.Rename(place.seat, name, place.colour)
        return in_order(Back(), play(rename) if place.in_game else Redraft(view.draft.renamed(rename)))
    if not name:
        return Say(_("Type a name first."))
    if isinstance(place.subject, SavedMap):
        return Send(SaveMap(replace(place.subject, name=name)), in_order(Back(), Say(_("The map is saved."))))
    return renaming(view, place.subject, name)
