"""The regulars, with their games and wins."""

from msgspec.structs import replace

from companion.i18n import _
from companion.store.regulars import Regular
from companion.words.names import printable
from kivy_ui.parts.heading import heading, paged_heading
from kivy_ui.parts.regulars import regular_button
from kivy_ui.presenters import regulars
from kivy_ui.presenters.intents import Back, Open, in_order
from kivy_ui.presenters.places import Naming, Regulars, RegularScreen
from kivy_ui.presenters.view import View
from kivy_ui.scene import icons
from kivy_ui.scene.scene import Intent, Scene
from kivy_ui.scene.theme import PLAYERS

COLUMNS, ROWS = 3, 6


def draw(scene: Scene, view: View, place: Regulars) -> None:
    known = [one for one in regulars.everybody(view) if one.name != place.merging]
    known.sort(key=lambda one: one.name.casefold())
    title = (
        _("Who is {name} really?").format(name=printable(place.merging)) if place.merging else _("Regulars")
    )
    body, page = paged_heading(
        scene, view, title, place.page, lambda page: replace(place, page=page), len(known), COLUMNS * ROWS
    )
    if not known:
        words = _("Give a player a name, and next time it is one tap.")
        scene.text(body, words, 22, scene.theme.soft, align="centre")
    for cell, one in zip(body.grid(COLUMNS, ROWS), known[page], strict=False):
        seated = regulars.seat_of(view.draft, one) if place.purpose == "seat" else None
        regular_button(scene, cell, one, _chosen(view, place, one), seated, regulars.record(one))


def draw_one(scene: Scene, view: View, place: RegularScreen) -> None:
    one = regulars.named(view, place.name)
    assert one, "the screen closes when they have gone"
    buttons, banner = heading(scene, view, _("Regulars")).bottom(130, 10)
    paint = PLAYERS[one.colour]
    scene.box(banner, paint.fill, 14)
    name, record = banner.inset(20, 60).rows((3, 2))
    scene.text(name, printable(one.name), 52, paint.ink, bold=True, align="centre")
    scene.text(record, regulars.record(one), 26, paint.ink, align="centre")
    rename, merge, remove = buttons.columns(3, 10)
    scene.button("rename", rename, _("Rename"), Open(Naming(one.name, one.name)), icon=icons.PENCIL)
    others = Open(Regulars("merge", one.name)) if len(regulars.everybody(view)) > 1 else None
    scene.button("merge", merge, _("Merge with another"), others, icon=icons.PEOPLE)
    scene.button("remove", remove, _("Remove"), regulars.removing(one.name), icon=icons.ERASE)


def _chosen(view: View, place: Regulars, one: Regular) -> Intent:
    if place.purpose == "seat":
        return in_order(Back(), regulars.seating(view.draft, one))
    return regulars.merging(place.merging, one) if place.merging else Open(RegularScreen(one.name))
