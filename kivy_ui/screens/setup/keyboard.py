"""Typing a name on screen."""

from functools import partial

from msgspec.structs import replace

from companion.i18n import _, language
from companion.words.names import COLOURS, printable
from kivy_ui.parts.buttons import ROW
from kivy_ui.parts.heading import corner, heading
from kivy_ui.presenters.intents import Change
from kivy_ui.presenters.pickers import is_of_a_map, name_given, typed
from kivy_ui.presenters.places import Keyboard, Naming
from kivy_ui.presenters.regulars import label, suggestions
from kivy_ui.presenters.view import View
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Scene
from kivy_ui.scene.theme import PALE, PLAYERS

LETTERS = {
    "en": ("éèáàíóñçäöü", "qwertyuiop", "asdfghjkl'", "zxcvbnm-"),
    "cs": ("áčďéěíňóřšťúůýž", "qwertzuiop", "asdfghjkl'", "yxcvbnm-"),
    "de": ("äöüßéèáàç", "qwertzuiop", "asdfghjkl'", "yxcvbnm-"),
}
DIGITS = "1234567890"
SUGGESTED, SUGGESTION = 3, 150  # how many regulars, and the width of each


def draw_naming(scene: Scene, view: View, place: Naming) -> None:
    field, keys = heading(scene, view, _("Name the map") if is_of_a_map(place) else _("Rename")).top(62, 12)
    scene.box(field, PALE.fill)
    scene.text(field.inset(16, 0), f"{printable(place.name)}|", 32, PALE.ink, bold=True)
    _keys(scene, keys, view, place)


def draw(scene: Scene, view: View, place: Keyboard) -> None:
    known = suggestions(view, place)[:SUGGESTED]
    width = SUGGESTION * len(known)
    top, keys = heading(scene, view, _("Name and colour"), reserve=width).top(62, 12)
    for cell, regular in zip(corner(scene, width).columns(len(known)), known, strict=True):
        choose = partial(name_given, view, place, regular.name)
        scene.button(f"regular:{regular.name}", cell, label(regular), choose, chosen=True)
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
