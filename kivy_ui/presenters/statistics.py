"""The game's figures, as bars."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from companion.fairness import expected
from companion.i18n import _
from companion.play.statistics import Tallies, tallies
from companion.rules.events import Colour
from companion.rules.summary import helpers_used
from companion.rules.tiles import TILES
from companion.words.games import length, minutes_and_seconds, verdict
from companion.words.names import seat_name
from kivy_ui.presenters import regulars
from kivy_ui.presenters.view import View

MOST_BARS = 10  # Menu > Regulars has everybody


class Bar(NamedTuple):
    label: str
    value: float
    shown: str
    due: float | None = None  # what was to be expected
    colour: Colour | None = None  # a player's
    tile: str | None = None


class Chart(NamedTuple):
    title: str
    bars: list[Bar]


def tabs(view: View) -> dict[str, str]:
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


def charts(view: View, tab: str) -> list[Chart]:
    """For any tab but the dice."""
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
    keenest = sorted(regulars.everybody(view), key=lambda one: (one.games, one.wins), reverse=True)[
        :MOST_BARS
    ]
    wins = [
        Bar(regulars.label(one), one.wins, f"{one.wins} / {one.games}", colour=one.colour) for one in keenest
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
