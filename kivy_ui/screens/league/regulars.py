"""The regulars, with their games and wins."""

from msgspec.structs import replace

from companion.i18n import _
from companion.play.shelf_commands import TakeBack
from companion.store.regulars import after_merges, last_changes
from companion.store.shelf import Regular, Shelf
from companion.store.totals import Standing
from companion.words.names import printable
from kivy_ui.intents import Back, Open, Send, in_order
from kivy_ui.parts.heading import paged_heading
from kivy_ui.parts.regulars import everybody, merging, record, regular_button, seat_of, seating, short_name
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Intent, Scene
from kivy_ui.screens.league.places import RegularChanges, Regulars, RegularScreen
from kivy_ui.screens.registry import screen
from kivy_ui.view import View

COLUMNS, ROWS = 3, 6
CHANGES_ON_A_PAGE = 6


def _has_changes(view: View, _place: Regulars | RegularChanges) -> bool:
    return bool(last_changes(view.snapshot.shelf))


@screen(Regulars)
def draw(scene: Scene, view: View, place: Regulars) -> None:
    known = [one for one in everybody(view) if not (place.merging and one.id == place.merging.id)]
    known.sort(key=lambda one: one.name.casefold())
    title = _("Regulars")
    if place.merging:
        title = _("Who is {name} really?").format(name=printable(place.merging.name))
    has_changes = place.purpose == "manage" and _has_changes(view, place)
    rows = ROWS - has_changes
    body, page = paged_heading(
        scene, view, title, place.page, lambda page: replace(place, page=page), len(known), COLUMNS * rows
    )
    if has_changes:
        foot, body = body.bottom(58, 12)
        _last_change(scene, foot, view)
    if not known:
        words = _("Give a player a name, and next time it is one tap.")
        scene.text(body, words, 22, scene.theme.soft, align="centre")
    for cell, one in zip(body.grid(COLUMNS, rows), known[page], strict=False):
        seated = seat_of(view.draft, one) if place.purpose == "seat" else None
        regular_button(scene, cell, one, _chosen(view, place, one), seated, record(view, one))


@screen(RegularChanges, stays_open=_has_changes)
def draw_changes(scene: Scene, view: View, place: RegularChanges) -> None:
    shelf = view.snapshot.shelf
    changed = last_changes(shelf)
    body, page = paged_heading(
        scene, view, _("Changes to regulars"), place.page, RegularChanges, len(changed), CHANGES_ON_A_PAGE
    )
    for row, regular in zip(body.rows(CHANGES_ON_A_PAGE), changed[page], strict=False):
        scene.box(row, scene.theme.panel)
        button, words = row.inset(6, 6).right(200, 10)
        scene.text(words.inset(10, 0), change_in_words(shelf, regular), 22, bold=True)
        name = regular.history[-1].name_before
        scene.button(f"take-back:{name}", button, _("Undo"), taking_back(regular), icon=icons.UNDO)


def _last_change(scene: Scene, rect: Rect, view: View) -> None:
    latest, *earlier = last_changes(view.snapshot.shelf)
    if earlier:
        more, rect = rect.right((rect.w - 12) / COLUMNS)
        scene.button("changes", more, _("Earlier changes"), Open(RegularChanges()))
    note = change_in_words(view.snapshot.shelf, latest)
    scene.button("undo", rect, _("Undo"), taking_back(latest), icon=icons.UNDO, note=note)


def _chosen(view: View, place: Regulars, one: Standing) -> Intent:
    if place.purpose == "seat":
        return in_order(Back(), seating(view.draft, one))
    return merging(place.merging.id, one.id) if place.merging else Open(RegularScreen(one.id))


def change_in_words(shelf: Shelf, regular: Regular) -> str:
    """The last thing that was done to this regular."""
    change = regular.history[-1]
    words = {
        "renamed": _("{old} is now {new}"),
        "merged": _("{old} counts as {new}"),
        "removed": _("{old} is removed"),
    }[change.kind]
    return words.format(
        old=short_name(change.name_before), new=short_name(after_merges(shelf, regular.id).name)
    )


def taking_back(regular: Regular) -> Intent:
    return Send(TakeBack(regular.id, regular.history[-1]))
