"""One regular's page: their figures, their rivals, their starting places and their helpers."""

from msgspec.structs import replace

from companion.i18n import _
from companion.play.shelf_commands import RemoveRegular
from companion.rules.tiles import TILES
from companion.store.league import GAMES_FOR_A_FIGURE, GAMES_FOR_A_RATE, Figures, Profile
from companion.store.totals import Standing
from companion.words.games import mean, percent
from kivy_ui.intents import Open, Send
from kivy_ui.parts.buttons import ROW
from kivy_ui.parts.charts import chart_panel, outcome_signs, share_bar
from kivy_ui.parts.heading import corner, heading, pager
from kivy_ui.parts.regulars import everybody, short_name
from kivy_ui.parts.tiles import face
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import NAME_SQUEEZE, Scene
from kivy_ui.scene.theme import PLAYERS, Paint
from kivy_ui.screens.league.places import Regulars, RegularScreen
from kivy_ui.screens.registry import screen
from kivy_ui.screens.setup.places import Naming
from kivy_ui.view import View

TOOLS = 390  # the width of the three buttons
ROWS = 6  # in a panel


def _regular(view: View, place: RegularScreen) -> Standing | None:
    return next((one for one in everybody(view) if one.id == place.regular), None)


@screen(RegularScreen, stays_open=lambda view, place: _regular(view, place) is not None)
def draw(scene: Scene, view: View, place: RegularScreen) -> None:
    one, totals = _regular(view, place), view.snapshot.totals
    assert one and totals, "the screen closes when they have gone"
    band, body = heading(scene, view, short_name(one.name), reserve=TOOLS).top(100)
    rename, merge, remove = corner(scene, TOOLS).columns(3)
    scene.icon_button("rename", rename, icons.PENCIL, _("Rename"), Open(Naming(one, one.name)))
    if len(everybody(view)) > 1:
        scene.icon_button("merge", merge, icons.PEOPLE, _("Merge"), Open(Regulars("merge", one)))
    scene.icon_button("remove", remove, icons.ERASE, _("Remove"), Send(RemoveRegular(one.id)))
    figures = totals.league.figures_of(one.id)
    _figures(scene, band, figures, PLAYERS[one.colour])
    if not figures.games:
        words = _("Only finished games count. End a game in the menu, and it shows here.")
        scene.text(body.inset(80, 0), words, 23, scene.theme.soft, align="centre")
        return
    profile = totals.league.profile(one.id)
    rivals, starts, helpers = body.columns((1.25, 1.1, 0.9))
    _rivals(scene, chart_panel(scene, rivals, _("Finished ahead : behind")), view, place, profile)
    _starting_places(scene, chart_panel(scene, starts, _("Wins by starting place")), profile)
    _helpers(scene, chart_panel(scene, helpers, _("Helpers used")), profile)


def _figures(scene: Scene, rect: Rect, figures: Figures, paint: Paint) -> None:
    scene.box(rect, paint.fill, 14)
    rate, points = figures.win_rate, figures.mean_points
    too_few = _("from {count} games")
    shown = (
        (str(figures.wins), _("Wins"), _("Games: {count}").format(count=figures.games)),
        (percent(rate), _("Win rate"), too_few.format(count=GAMES_FOR_A_RATE) if rate is None else ""),
        (mean(points), _("Mean points"), too_few.format(count=GAMES_FOR_A_FIGURE) if points is None else ""),
        (
            str(figures.longest_streak),
            _("Most wins in a row"),
            _("Now: {count}").format(count=figures.present_streak),
        ),
    )
    for cell, (figure, caption, note) in zip(rect.inset(8, 4).columns(len(shown)), shown, strict=True):
        above, middle, below = cell.rows((23, 48, 21), 0)
        scene.text(above, caption, 18, paint.ink, align="centre")
        scene.text(middle, figure, 40, paint.ink, bold=True, align="centre")
        scene.text(below, note, 16, paint.ink, align="centre")


def _rivals(scene: Scene, rect: Rect, view: View, place: RegularScreen, profile: Profile) -> None:
    listed = {one.id: one for one in everybody(view)}
    rivalries = [rivalry for rivalry in profile.rivalries if rivalry.rival in listed]
    if not rivalries:
        scene.text(rect, _("No game with another regular yet."), 18, scene.theme.soft, top=True)
    if len(rivalries) > ROWS:
        arrows, rect = rect.bottom(ROW, 2)
        rivalries = rivalries[
            pager(scene, arrows, place.page, lambda page: replace(place, page=page), len(rivalries), ROWS)
        ]
    for row, (rival, games, ahead, behind) in zip(rect.rows(ROWS, 0), rivalries, strict=False):
        sign, row = row.left(18, 6)
        scene.icon(sign, icons.HOUSE, PLAYERS[listed[rival].colour].fill)
        name, row = row.left(100, 4)
        scene.text(name, short_name(listed[rival].name), 19, squeeze=0.4)
        decided = ahead + behind
        _count(
            scene,
            row,
            f"{ahead} : {behind}",
            ahead / decided if games >= GAMES_FOR_A_FIGURE and decided else None,
        )


def _starting_places(scene: Scene, rect: Rect, profile: Profile) -> None:
    for row, (seat, games, wins) in zip(rect.rows(ROWS, 0), profile.starting_places, strict=False):
        place, row = row.left(30, 4)
        scene.text(place, f"{seat}.", 19)
        if games < GAMES_FOR_A_FIGURE:
            outcome_signs(scene, row.left(24 * games)[0], [game < wins for game in range(games)], games)
        words = _("{wins} of {games}").format(wins=wins, games=games)
        _count(scene, row, words, wins / games if games >= GAMES_FOR_A_FIGURE else None, width=100)


def _count(scene: Scene, row: Rect, words: str, share: float | None, width: float = 72) -> None:
    """Draw a count, with a bar if enough games stand behind it."""
    count, track = row.right(width, 6)
    scene.text(count, words, 19, bold=True, align="right", squeeze=NAME_SQUEEZE)
    if share is not None:
        share_bar(scene, track, share)


def _helpers(scene: Scene, rect: Rect, profile: Profile) -> None:
    if not profile.helpers:
        scene.text(rect, _("None yet."), 18, scene.theme.soft, top=True)
    for row, (tile, count) in zip(rect.rows(ROWS, 2), profile.helpers, strict=False):
        sign, row = row.left(row.h, 8)
        times, name = row.right(56)
        face(scene, sign, tile)
        scene.text(name, TILES[tile].name, 19)
        scene.text(times, f"{count}×", 19, bold=True, align="right")
