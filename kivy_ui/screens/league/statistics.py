"""The game's figures, as charts."""

from collections import Counter
from collections.abc import Callable

from companion.fairness import expected
from companion.i18n import _
from companion.play.statistics import Tallies, tallies
from companion.rules.summary import helpers_used
from companion.rules.tiles import TILES
from companion.words.games import length, minutes_and_seconds, verdict
from companion.words.names import seat_name
from kivy_ui.intents import Change
from kivy_ui.parts.buttons import ROW, one_of
from kivy_ui.parts.charts import Bar, Chart, chart_panel, column_chart, row_chart
from kivy_ui.parts.heading import heading
from kivy_ui.parts.regulars import everybody, short_name
from kivy_ui.scene.scene import Scene
from kivy_ui.screens.league.places import Statistics
from kivy_ui.screens.registry import screen
from kivy_ui.view import View

MOST_BARS = 10  # Menu > Regulars has everybody


@screen(Statistics)
def draw(scene: Scene, view: View, place: Statistics) -> None:
    tabs = _tabs(view)
    tab = place.tab if place.tab in tabs else "dice"
    row, body = heading(scene, view, _("Statistics")).bottom(ROW)
    one_of(scene, row, "tab", tabs, tab, lambda other: Change(Statistics(other)))
    if tab == "dice":
        note, body = body.bottom(44, 2)
        title, bars = dice(view)
        column_chart(scene, chart_panel(scene, body, title), bars)
        scene.text(note, all_games(view), 18, align="centre")
        return
    charts = _charts(view, tab)
    for rect, (title, bars) in zip(body.columns(len(charts)), charts, strict=True):
        row_chart(scene, chart_panel(scene, rect, title), bars)


def _tabs(view: View) -> dict[str, str]:
    names = {"dice": _("Dice"), "players": _("Players"), "helpers": _("Helpers")}
    if view.state.board:
        names["luck"] = _("Luck")
    return names | {"all": _("All games")}


def dice_bars(view: View) -> list[Bar]:
    tally = view.state.tally
    return [
        Bar(str(total), count, str(count), due)
        for total, (count, due) in enumerate(zip(tally, expected(sum(tally)), strict=True), 2)
    ]


def dice(view: View) -> Chart:
    title = _("This game: {rolls}. The line is what fair dice would give.")
    return Chart(title.format(rolls=length(view.state.tally)), dice_bars(view))


def all_games(view: View) -> str:
    if view.snapshot.totals is None:
        return ""
    every = view.snapshot.totals.tally
    return _("All games: {rolls}.").format(rolls=length(every)) + f" {verdict(every)}"


def _charts(view: View, tab: str) -> list[Chart]:
    """The charts of any tab but the dice."""
    if tab == "players":
        return [
            _by_player(view, _("Sevens rolled"), lambda of: (of.sevens, str(of.sevens), None)),
            _by_player(view, _("Median turn"), lambda of: (of.median_turn, _clock(of.median_turn), None)),
        ]
    if tab == "helpers":
        return [
            _by_helper(helpers_used(view.state)),
            _by_player(
                view, _("Hilda's calls passed up"), lambda of: (of.hilda_passed, str(of.hilda_passed), None)
            ),
        ]
    if tab == "all":
        return _over_all_games(view)
    title = _("Cards collected. The mark is what their numbers promised.")
    return [
        _by_player(view, title, lambda of: (of.collected, f"{of.collected} / {of.promised:.0f}", of.promised))
    ]


def _over_all_games(view: View) -> list[Chart]:
    keenest = sorted(everybody(view), key=lambda one: (one.games, one.wins), reverse=True)[:MOST_BARS]
    wins = [
        Bar(short_name(one.name), one.wins, f"{one.wins} / {one.games}", colour=one.colour) for one in keenest
    ]
    uses = Counter(view.snapshot.totals.uses if view.snapshot.totals else {})
    return [Chart(_("Wins, out of games"), wins), _by_helper(uses)] if wins else [_by_helper(uses)]


def _by_helper(uses: Counter[str]) -> Chart:
    return Chart(
        _("Helpers used"),
        [Bar(tile.name, uses[tile.id], str(uses[tile.id]), tile=tile.id) for tile in TILES.values()],
    )


def _by_player(
    view: View, title: str, measure: Callable[[Tallies], tuple[float, str, float | None]]
) -> Chart:
    state = view.state
    bars = [
        Bar(seat_name(state, seat), value, shown, due, state.player(seat).colour)
        for seat, (value, shown, due) in enumerate(map(measure, tallies(view.head)), 1)
    ]
    return Chart(title, bars)


def _clock(seconds: float) -> str:
    return minutes_and_seconds(seconds) if seconds else "–"
