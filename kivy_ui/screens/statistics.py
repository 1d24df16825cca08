"""The game's figures, as charts."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from companion.fairness import expected, pooled
from companion.i18n import _
from companion.play.statistics import Tallies, helpers_used, tallies
from companion.rules.tiles import TILES
from companion.words.games import length, verdict
from companion.words.names import seat_name
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Scene
from kivy_ui.scene.theme import BARS, PLAYERS
from kivy_ui.screens.charts import Bar, chart_panel, column_chart, row_chart
from kivy_ui.screens.screen import ROW, GameScreen


@dataclass
class Statistics(GameScreen):
    tab: str = "dice"

    def draw(self, scene: Scene) -> None:
        tabs = {
            "dice": (_("Dice"), self._dice),
            "players": (_("Players"), self._players),
            "helpers": (_("Helpers"), self._helpers),
        }
        if self.ui.state.board:
            tabs["luck"] = (_("Luck"), self._luck)
        shown = self.tab if self.tab in tabs else "dice"
        row, body = self.heading(scene, _("Statistics")).bottom(ROW)
        for cell, (name, (label, _draw)) in zip(row.columns(len(tabs)), tabs.items(), strict=True):
            scene.button(
                f"tab:{name}", cell, label, partial(setattr, self, "tab", name), chosen=name == shown
            )
        tabs[shown][1](scene, body)

    def _dice(self, scene: Scene, rect: Rect) -> None:
        ui, tally = self.ui, self.ui.state.tally
        note, chart = rect.bottom(44, 2)
        bars = [
            Bar(str(total), count, str(count), BARS, due)
            for total, (count, due) in enumerate(zip(tally, expected(sum(tally)), strict=True), 2)
        ]
        title = _("This game: {rolls}. The line is what fair dice would give.").format(rolls=length(tally))
        column_chart(scene, chart_panel(scene, chart, title), bars)
        every = pooled(
            [tally, *(game.tally for number, game in ui.games.items() if number != ui.snapshot.number)]
        )
        scene.text(
            note,
            _("All games: {rolls}.").format(rolls=length(every)) + f" {verdict(every)}",
            18,
            align="centre",
        )

    def _players(self, scene: Scene, rect: Rect) -> None:
        sevens, times = rect.columns(2)
        self._by_player(scene, sevens, _("Sevens rolled"), lambda of: (of.sevens, str(of.sevens), None))
        self._by_player(
            scene, times, _("Average turn"), lambda of: (of.mean_turn, _clock(of.mean_turn), None)
        )

    def _helpers(self, scene: Scene, rect: Rect) -> None:
        used, passed = rect.columns(2)
        uses = helpers_used(self.ui.state)
        bars = [Bar(tile.name, uses[tile.id], str(uses[tile.id]), BARS) for tile in TILES.values()]
        row_chart(scene, chart_panel(scene, used, _("Helpers used")), bars)
        self._by_player(
            scene,
            passed,
            _("Hilda's calls passed up"),
            lambda of: (of.hilda_passed, str(of.hilda_passed), None),
        )

    def _luck(self, scene: Scene, rect: Rect) -> None:
        title = _("Cards collected. The mark is what their numbers promised.")
        self._by_player(
            scene, rect, title, lambda of: (of.collected, f"{of.collected} / {of.promised:.0f}", of.promised)
        )

    def _by_player(
        self,
        scene: Scene,
        rect: Rect,
        title: str,
        measure: Callable[[Tallies], tuple[float, str, float | None]],
    ) -> None:
        state = self.ui.state
        bars = [
            Bar(seat_name(state, seat), value, shown, PLAYERS[state.player(seat).colour].fill, due)
            for seat, (value, shown, due) in enumerate(map(measure, tallies(self.ui.position.head)), 1)
        ]
        row_chart(scene, chart_panel(scene, rect, title), bars)


def _clock(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(round(seconds), 60)) if seconds else "–"
