"""Which map: a standard one, one to paint, or one that was saved."""

from companion.i18n import _, ngettext
from companion.play.shelf_commands import DeleteMap
from companion.store.shelf import SavedMap
from companion.words.names import printable
from kivy_ui.intents import Home, Open, Send
from kivy_ui.parts.heading import paged_heading
from kivy_ui.parts.hexes import MapView
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Scene
from kivy_ui.scene.theme import TERRAINS
from kivy_ui.screens.board.draft import BoardDraft
from kivy_ui.screens.board.entering import has_no_board
from kivy_ui.screens.board.painting import painter_for
from kivy_ui.screens.board.places import BoardEntry, MapPainter, SavedMaps
from kivy_ui.screens.menu.places import Confirm
from kivy_ui.screens.registry import screen
from kivy_ui.view import View

PER_PAGE = 4


@screen(SavedMaps, stays_open=has_no_board)
def draw(scene: Scene, view: View, place: SavedMaps) -> None:
    maps = view.snapshot.shelf.maps
    body, page = paged_heading(scene, view, _("Which map?"), place.page, SavedMaps, len(maps), PER_PAGE)
    blank, body = body.top(64, 10)
    small, large, free = blank.columns(3)
    scene.button(
        "small", small, _("Small map"), Home(BoardEntry(BoardDraft.blank(large=False))), icon=icons.HEX
    )
    scene.button(
        "large", large, _("Large map"), Home(BoardEntry(BoardDraft.blank(large=True))), icon=icons.HEX
    )
    scene.button("any-shape", free, _("Paint any shape"), Home(MapPainter()), icon=icons.PENCIL)
    if not maps:
        scene.text(body, _("Maps that you save are listed here."), 20, scene.theme.soft, align="centre")
    for row, saved in zip(body.rows(PER_PAGE), maps[page], strict=False):
        _saved(scene, row, saved)


def _saved(scene: Scene, row: Rect, saved: SavedMap) -> None:
    scene.box(row, scene.theme.panel)
    buttons, row = row.inset(10, 4).right(230, 10)
    picture, words = row.left(110, 12)
    small = MapView(picture, [land.hex for land in saved.lands], saved.degrees)
    for land in saved.lands:
        small.hexagon(scene, land.hex, TERRAINS[land.terrain].fill)
    name, count = printable(saved.name), len(saved.lands)
    title, facts = words.centred(words.w, 56).top(32, 0)
    scene.text(title, name, 21, bold=True, squeeze=0.5)
    scene.text(
        facts, ngettext("{count} hex", "{count} hexes", count).format(count=count), 16, scene.theme.soft
    )
    use, delete = buttons.centred(buttons.w, 52).columns(2)
    review = painter_for(saved.lands, saved.degrees, is_numbering=True)
    scene.button(f"map:{saved.name}", use, _("Open"), Home(review), primary=True)
    ask = Confirm(
        _("Delete the map {name} for good?").format(name=name), _("Delete"), Send(DeleteMap(saved.name))
    )
    scene.button(f"delete:{saved.name}", delete, _("Delete"), Open(ask))
