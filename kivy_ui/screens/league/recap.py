"""A game's recap: the home screen once it has ended, and a look at a past one."""

from typing import NamedTuple

from companion.i18n import _, ngettext
from companion.play.commands import ListGames, Reopen
from companion.play.statistics import playing_seconds
from companion.rules.events import Colour
from companion.rules.summary import helpers_used
from companion.rules.tiles import HILDA, THOROLF
from companion.rules.timeline import Position
from companion.store.seats import name_of_today
from companion.words.games import length
from companion.words.names import player_name, printable
from kivy_ui.draft import Draft
from kivy_ui.intents import Home, Open, Redraft, Send, in_order
from kivy_ui.parts.buttons import ROW
from kivy_ui.parts.charts import chart_panel, column_chart
from kivy_ui.parts.header import menu_button, status_chip, trouble_chip, undo_button
from kivy_ui.parts.heading import heading
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Scene
from kivy_ui.scene.theme import PLAYERS, SUN
from kivy_ui.screens.league.places import GameOver, PastGameScreen, Statistics
from kivy_ui.screens.league.statistics import dice_bars
from kivy_ui.screens.registry import screen
from kivy_ui.screens.setup.places import Seating
from kivy_ui.view import View

COUNT = 14  # the width of a helper's count


class RecapRow(NamedTuple):
    name: str
    colour: Colour
    uses: list[tuple[str, int]]  # the most used first


class Recap(NamedTuple):
    outcome: str
    facts: str
    rows: list[RecapRow]
    gifts: tuple[str, str]  # Hilda's and Thorolf's


def _is_loaded(view: View, place: PastGameScreen) -> bool:
    looked_at, games = view.snapshot.looked_at, view.snapshot.games or ()
    return looked_at is not None and looked_at.number == place.number and place.number in games


@screen(GameOver)
def draw(scene: Scene, view: View, place: GameOver) -> None:
    """Draw the recap of the game that has just ended."""
    bar, body = scene.area.top(ROW)
    undo, bar = menu_button(scene, bar, view).right(170)
    undo_button(scene, undo, view)
    scene.text(
        status_chip(scene, trouble_chip(scene, bar, view), view).inset(4, 0), _title(view), 22, bold=True
    )
    buttons, body = body.bottom(58)
    _draw_recap(scene, body, view)
    statistics, new, rematch = buttons.columns(3, 10)
    figures = in_order(Send(ListGames()), Open(Statistics()))
    scene.button("statistics", statistics, _("Statistics"), figures, icon=icons.CHART)
    scene.button("new", new, _("New game"), in_order(Redraft(Draft()), Open(Seating())), icon=icons.PLUS)
    again = in_order(Redraft(Draft.rematch(view.snapshot)), Open(Seating()))
    scene.button("rematch", rematch, _("Rematch"), again, icon=icons.ROTATE, primary=True)


@screen(PastGameScreen, stays_open=_is_loaded)
def draw_past_game(scene: Scene, view: View, place: PastGameScreen) -> None:
    """Draw a past game's recap. The current game goes on behind it."""
    buttons, body = heading(scene, view, _("Game {game}").format(game=place.number)).bottom(58)
    _draw_recap(scene, body, of_the_past_game(view))
    reopen, done = buttons.columns(2, 10)
    if place.number != view.snapshot.number:
        note = _("puts the running game away") if view.playing else ""
        again = Send(Reopen(place.number), then=Home())
        scene.button(f"reopen:{place.number}", reopen, _("Reopen this game"), again, note=note)
    scene.button("done", done, _("Back to the table"), Home(), primary=True)


def _draw_recap(scene: Scene, body: Rect, view: View) -> None:
    told = recap_of(view)
    banner, body = body.top(78)
    dice, helpers = body.columns(2)
    _banner(scene, banner, view, told)
    column_chart(scene, chart_panel(scene, dice, _("The dice, against their odds")), dice_bars(view), gap=2)
    _helpers(scene, chart_panel(scene, helpers, _("Helpers used")), told)


def _title(view: View) -> str:
    if view.notice:
        return view.notice.text
    if throw := view.snapshot.unrecorded:
        return _("Thrown: {total}. It does not count before the game begins.").format(total=throw.total)
    return _("Game over")


def _banner(scene: Scene, rect: Rect, view: View, told: Recap) -> None:
    winner = view.state.player(view.state.winner) if view.state.winner else None
    paint = PLAYERS[winner.colour] if winner else scene.paint()
    scene.box(rect, paint.fill, 14)
    sign, words = rect.inset(16, 4).left(56, 12)
    facts, outcome = words.right(220, 10)
    scene.icon(sign, icons.STAR if winner else icons.FLAG, paint.ink)
    scene.text(outcome, told.outcome, 40, paint.ink, bold=True, squeeze=0.6)
    scene.text(facts, told.facts, 20, paint.ink, align="right")


def _helpers(scene: Scene, rect: Rect, told: Recap) -> None:
    gifts, rect = rect.bottom(42, 2)
    for row, words in zip(gifts.rows(2, 0), told.gifts, strict=True):
        scene.text(row, words, 17, scene.theme.glow, bold=True, squeeze=0.6)
    for row, (name, colour, uses) in zip(rect.rows(max(4, len(told.rows)), 2), told.rows, strict=False):
        label, row = row.left(92)
        scene.box(label, PLAYERS[colour].fill, 6)
        scene.text(label.inset(4, 0), name, 16, PLAYERS[colour].ink, bold=True, squeeze=0.45)
        _uses(scene, row, uses)


def _uses(scene: Scene, row: Rect, uses: list[tuple[str, int]]) -> None:
    """Draw each helper's face, with a count if it was used more than once."""
    counts = COUNT * sum(count > 1 for _tile, count in uses)
    side = max(8, min(row.h, (row.w - counts) / max(1, len(uses)) - 2))
    for tile, count in uses:
        face, row = row.left(side, 2)
        scene.box(face.centred(side), SUN.fill, 5)
        scene.portrait(face.centred(side), tile, face_only=True)
        if count > 1:
            words, row = row.left(COUNT, 0)
            scene.text(words, str(count), 16, bold=True, squeeze=0.6)


def of_the_past_game(view: View) -> View:
    """The view as if the game that is being looked at were the open one. Only to be drawn."""
    game = view.snapshot.looked_at
    assert game, "the screen opens once it is loaded"
    return view._replace(
        snapshot=view.snapshot._replace(number=game.number, positions=(Position(game.head),))
    )


def recap_of(view: View) -> Recap:
    state, snapshot = view.state, view.snapshot
    rows = [
        RecapRow(
            printable(name_of_today(snapshot.shelf, snapshot.number, seat, player.name))
            or player_name(player),
            player.colour,
            sorted(((tile, count) for tile, count in player.uses.items() if count), key=lambda use: -use[1]),
        )
        for seat, player in enumerate(state.players, 1)
    ]
    outcome = _("No winner") if state.ended else _("Unfinished")
    if state.winner:
        outcome = _("Winner: {name}").format(name=rows[state.winner - 1].name)
    facts = " · ".join(filter(None, (_duration(playing_seconds(view.head)), length(state.tally))))
    cards, sevens = (helpers_used(state)[tile] for tile in (HILDA, THOROLF))
    hilda = ngettext("Hilda gave {count} card", "Hilda gave {count} cards", cards).format(count=cards)
    thorolf = _("Thorolf helped on {count} of {all} sevens").format(count=sevens, all=state.sevens)
    return Recap(outcome, facts, rows, (hilda, thorolf))


def _duration(seconds: float) -> str:
    """A game's time in words, or nothing for a record with no times in it."""
    hours, minutes = divmod(max(1, round(seconds / 60)), 60)
    words = _("{hours} h {count} min") if hours else _("{count} min")
    return words.format(hours=hours, count=minutes) if seconds else ""
