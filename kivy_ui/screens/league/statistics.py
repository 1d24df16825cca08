"""A game's figures as charts, and the dice and helpers of all games."""

from collections import Counter
from collections.abc import Mapping

from msgspec.structs import replace

from companion.fairness import expected
from companion.i18n import _
from companion.play.statistics import tallies
from companion.rules.state import State
from companion.rules.tiles import TILES
from companion.words.games import length, minutes_and_seconds, verdict
from companion.words.names import seat_name
from kivy_ui.intents import Change
from kivy_ui.parts.buttons import ROW, one_of
from kivy_ui.parts.charts import Bar, chart_panel, column_chart, row_chart
from kivy_ui.parts.heading import heading
from kivy_ui.parts.tiles import face
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import NAME_SQUEEZE, Scene
from kivy_ui.scene.theme import DEEP, PLAYERS
from kivy_ui.screens.league.places import Statistics
from kivy_ui.screens.league.shown_game import ShownGame, is_loaded, shown_game
from kivy_ui.screens.registry import screen
from kivy_ui.view import View

COLUMNS = 140, 100, 130, 380  # of the players' table


@screen(Statistics, stays_open=is_loaded)
def draw(scene: Scene, view: View, place: Statistics) -> None:
    game = shown_game(view, place.game)
    tabs = {"dice": _("Dice"), "players": _("Players")}
    tabs |= {"luck": _("Luck")} if game.state.board else {}
    tabs |= {"all": _("All games")}
    tab = place.tab if place.tab in tabs else "dice"
    row, body = heading(scene, view, _("Statistics")).bottom(ROW)
    one_of(scene, row, "tab", tabs, tab, lambda other: Change(replace(place, tab=other)))
    if tab == "all":
        _all_games(scene, body, view)
    else:
        {"dice": _dice, "players": _players, "luck": _luck}[tab](scene, body, game)


def _dice(scene: Scene, rect: Rect, game: ShownGame) -> None:
    title = _("This game: {rolls}. The line is what fair dice would give.")
    tally = game.state.tally
    column_chart(scene, chart_panel(scene, rect, title.format(rolls=length(tally))), _dice_bars(tally))


def _players(scene: Scene, rect: Rect, game: ShownGame) -> None:
    state = game.state
    scene.box(rect, scene.theme.panel)
    titles, body = rect.inset(10, 6).top(42, 2)
    captions = "", _("A usual turn"), _("Hilda's calls passed up"), _("Helpers used")
    for cell, caption in zip(titles.columns(COLUMNS), captions, strict=True):
        scene.text(cell, caption, 17, scene.theme.soft, align="left" if caption is captions[-1] else "centre")
    for seat, row, counts in zip(
        state.seats, body.rows(len(state.players), 4), tallies(game.head), strict=True
    ):
        name, turn, passed, helpers = row.centred(row.w, min(row.h, 62)).columns(COLUMNS)
        paint = PLAYERS[state.player(seat).colour]
        scene.box(name, paint.fill, 8)
        scene.text(name.inset(8, 0), seat_name(state, seat), 22, paint.ink, bold=True, squeeze=NAME_SQUEEZE)
        scene.text(turn, _clock(counts.median_turn), 26, bold=True, align="centre")
        scene.text(passed, str(counts.hilda_passed), 26, bold=True, align="centre")
        _uses(scene, helpers, state, seat)


def _uses(scene: Scene, row: Rect, state: State, seat: int) -> None:
    """Draw a player's helpers, the most used first, each with its count on it."""
    uses = (+Counter(state.player(seat).uses)).most_common()
    if not uses:
        scene.text(row, _("None yet."), 18, scene.theme.soft)
    side = min(row.h, row.w / max(1, len(uses)) - 4)
    for tile, count in uses:
        cell, row = row.left(side, 4)
        face(scene, cell.centred(side), tile)
        badge = cell.centred(side).bottom(19)[0].right(min(side, 12 + 9 * len(str(count))))[0]
        scene.box(badge, DEEP.fill, 7)
        scene.text(badge, str(count), 16, DEEP.ink, bold=True, align="centre")


def _luck(scene: Scene, rect: Rect, game: ShownGame) -> None:
    state = game.state
    bars = [
        Bar(
            seat_name(state, seat),
            of.collected,
            f"{of.collected} / {of.promised:.0f}",
            of.promised,
            player.colour,
        )
        for seat, player, of in zip(state.seats, state.players, tallies(game.head), strict=True)
    ]
    row_chart(
        scene, chart_panel(scene, rect, _("Cards collected. The mark is what their numbers promised.")), bars
    )


def _all_games(scene: Scene, rect: Rect, view: View) -> None:
    if not (totals := view.snapshot.totals):
        return
    dice, helpers = rect.columns((3, 2))
    note, chart = chart_panel(
        scene, dice, _("All games: {rolls}.").format(rolls=length(totals.tally))
    ).bottom(44)
    column_chart(scene, chart, _dice_bars(totals.tally), gap=3)
    scene.text(note, verdict(totals.tally), 17, align="centre")
    row_chart(scene, chart_panel(scene, helpers, _("Helpers used")), _helper_bars(totals.uses))


def _dice_bars(tally: tuple[int, ...]) -> list[Bar]:
    return [
        Bar(str(total), count, str(count) if count < 1000 else f"{count // 1000}k", due)
        for total, (count, due) in enumerate(zip(tally, expected(sum(tally)), strict=True), 2)
    ]


def _helper_bars(uses: Mapping[str, int]) -> list[Bar]:
    counts = sorted(((uses.get(tile, 0), tile) for tile in TILES), key=lambda pair: -pair[0])
    return [Bar(TILES[tile].name, count, str(count), tile=tile) for count, tile in counts]


def _clock(seconds: float) -> str:
    return minutes_and_seconds(seconds) if seconds else "–"
