"""The game's figures, as bars."""

from collections.abc import Callable
from typing import NamedTuple

from companion.fairness import expected, pooled
from companion.i18n import _
from companion.play.statistics import Tallies, helpers_used, tallies
from companion.rules.events import Colour
from companion.rules.tiles import TILES
from companion.words.games import length, verdict
from companion.words.names import seat_name
from kivy_ui.presenters.view import View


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
    return names | {"luck": _("Luck")} if view.state.board else names


def dice(view: View) -> Chart:
    tally = view.state.tally
    bars = [
        Bar(str(total), count, str(count), due)
        for total, (count, due) in enumerate(zip(tally, expected(sum(tally)), strict=True), 2)
    ]
    return Chart(
        _("This game: {rolls}. The line is what fair dice would give.").format(rolls=length(tally)), bars
    )


def all_games(view: View) -> str:
    if view.snapshot.games is None:
        return ""
    every = pooled(game.tally for game in view.snapshot.games.values())
    return _("All games: {rolls}.").format(rolls=length(every)) + f" {verdict(every)}"


def charts(view: View, tab: str) -> list[Chart]:
    """For any tab but the dice."""
    if tab == "players":
        return [
            _by_player(view, _("Sevens rolled"), lambda of: (of.sevens, str(of.sevens), None)),
            _by_player(view, _("Average turn"), lambda of: (of.mean_turn, _clock(of.mean_turn), None)),
        ]
    if tab == "helpers":
        uses = helpers_used(view.state)
        return [
            Chart(
                _("Helpers used"),
                [Bar(tile.name, uses[tile.id], str(uses[tile.id]), tile=tile.id) for tile in TILES.values()],
            ),
            _by_player(
                view, _("Hilda's calls passed up"), lambda of: (of.hilda_passed, str(of.hilda_passed), None)
            ),
        ]
    title = _("Cards collected. The mark is what their numbers promised.")
    return [
        _by_player(view, title, lambda of: (of.collected, f"{of.collected} / {of.promised:.0f}", of.promised))
    ]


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
    return "{}:{:02}".format(*divmod(round(seconds), 60)) if seconds else "–"
