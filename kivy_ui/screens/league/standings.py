"""The league's standings, over all games or the last ten."""

from msgspec.structs import replace

from companion.i18n import _
from companion.store.league import GAMES_FOR_A_FIGURE, GAMES_FOR_A_RATE, LATEST, Figures
from companion.store.totals import Standing
from companion.words.games import mean, percent
from kivy_ui.intents import Change, Open
from kivy_ui.parts.buttons import ROW, one_of
from kivy_ui.parts.charts import outcome_signs, share_bar
from kivy_ui.parts.heading import paged_heading
from kivy_ui.parts.regulars import everybody, short_name
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import NAME_SQUEEZE, Scene
from kivy_ui.scene.theme import PLAYERS
from kivy_ui.screens.league.places import RegularScreen, Standings
from kivy_ui.screens.registry import screen
from kivy_ui.view import View

PER_PAGE = 6
FORM = 5  # the last games that a row shows one by one
COLUMNS = 36, 190, 70, 74, 160, 100, 120


@screen(Standings)
def draw(scene: Scene, view: View, place: Standings) -> None:
    league = view.snapshot.totals and view.snapshot.totals.league
    league = league.latest if league and place.is_latest else league
    regulars = {one.id: one for one in everybody(view)}
    ranking = league.ranking(regulars) if league else []
    body, page = paged_heading(
        scene, view, _("League"), place.page, lambda page: replace(place, page=page), len(ranking), PER_PAGE
    )
    if not league or not ranking:
        sign, words = body.centred(560, 260).top(130)
        scene.icon(sign, icons.CUP, scene.theme.edge, 110)
        advice = _("Play under your names and end the game in the menu. The league then begins here.")
        scene.text(words, advice, 23, scene.theme.soft, align="centre")
        return
    footer, body = body.bottom(ROW)
    tabs, note = footer.left(380, 14)
    labels = {"all": _("All games"), "latest": _("The last {count}").format(count=LATEST)}
    tab = "latest" if place.is_latest else "all"
    one_of(scene, tabs, "tab", labels, tab, lambda other: Change(Standings(other == "latest")))
    shown = [(rank, regulars[person], league.figures[person]) for rank, person in ranking[page]]
    if any(None in (figures.win_rate, figures.mean_points) for _rank, _one, figures in shown):
        why = _("A win rate needs {rate} games, and mean points need {mean} with points.")
        scene.text(note, why.format(rate=GAMES_FOR_A_RATE, mean=GAMES_FOR_A_FIGURE), 16, scene.theme.soft)
    else:
        scene.text(note, _("Most wins come first. The newest game is on the right."), 16, scene.theme.soft)
    titles, body = body.top(22, 2)
    captions = "", "", _("Wins"), _("Games"), _("Win rate"), _("Mean points"), _("Last games")
    for cell, caption in zip(titles.inset(8, 0).columns(COLUMNS, 2), captions, strict=True):
        scene.text(cell, caption, 16, scene.theme.soft, align="centre")
    for row, (rank, regular, figures) in zip(
        body.rows(max(4, min(PER_PAGE, len(ranking))), 4), shown, strict=False
    ):
        _row(scene, row, rank, regular, figures)


def _row(scene: Scene, row: Rect, rank: int, regular: Standing, figures: Figures) -> None:
    theme, paint = scene.theme, PLAYERS[regular.colour]
    scene.box(row, theme.panel)
    scene.target(f"regular:{regular.name}", row, Open(RegularScreen(regular.id)))
    place, name, wins, games, rate, points, form = row.inset(8, 5).columns(COLUMNS, 2)
    if rank == 1 and figures.wins:
        scene.icon(place, icons.CUP, theme.glow, 28)
    else:
        scene.text(place, f"{rank}.", 21, theme.soft, bold=True, align="centre")
    chip = name.centred(name.w - 6, min(name.h, 48))
    scene.box(chip, paint.fill, 9)
    if theme.outlines:
        scene.box(chip, theme.edge, 9, line=1)
    arrow, words = chip.inset(8, 0).right(16, 2)
    scene.icon(arrow, icons.NEXT, paint.ink)
    scene.text(words, short_name(regular.name), 23, paint.ink, bold=True, squeeze=NAME_SQUEEZE)
    scene.text(wins, str(figures.wins), 28, bold=True, align="centre")
    scene.text(games, str(figures.games), 21, align="centre")
    if figures.win_rate is None:
        scene.text(rate, percent(None), 21, theme.soft, align="centre")
    else:
        words, track = rate.inset(6, 0).right(58, 4)
        share_bar(scene, track, figures.win_rate)
        scene.text(words, percent(figures.win_rate), 19, align="right")
    scene.text(points, mean(figures.mean_points), 21, align="centre")
    outcome_signs(scene, form.inset(4, 0), figures.outcomes[-FORM:], FORM)
