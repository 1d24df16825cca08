"""A game's recap: the home screen once it has ended, and a look at a past one."""

from companion.i18n import _, ngettext
from companion.play.commands import Delete, Export, Reopen
from companion.play.highlights import MOST, Highlight, highlights
from companion.play.statistics import playing_seconds
from companion.rules.state import State
from companion.rules.summary import places
from companion.words.games import day_of, duration, length
from companion.words.names import seat_name
from kivy_ui.draft import Draft
from kivy_ui.intents import Choice, Home, Open, Redraft, Say, Send, in_order
from kivy_ui.parts.buttons import ROW, large_choices
from kivy_ui.parts.dice import token
from kivy_ui.parts.header import menu_button, trouble_chip, undo_button
from kivy_ui.parts.heading import heading
from kivy_ui.parts.tiles import face, portrait_on_a_disc
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import NAME_SQUEEZE, Intent, Scene
from kivy_ui.scene.theme import PLAYERS, SEVEN, TOKEN, Paint
from kivy_ui.screens.league.ending import correcting
from kivy_ui.screens.league.places import GameOver, PastGameMenu, PastGameScreen, Share, Standings, Statistics
from kivy_ui.screens.league.shown_game import ShownGame, is_loaded, shown_game, summary_of
from kivy_ui.screens.menu.places import Confirm
from kivy_ui.screens.registry import screen
from kivy_ui.screens.setup.places import Seating
from kivy_ui.screens.table.places import Layout
from kivy_ui.view import View

FOOTER = 54
HIGHLIGHT = 42  # the height of one


@screen(GameOver)
def draw(scene: Scene, view: View, place: GameOver) -> None:
    """Draw the recap of the game that has just ended."""
    game = shown_game(view, None)
    bar, body = scene.area.top(ROW)
    undo, bar = menu_button(scene, bar, view).right(150)
    undo_button(scene, undo, view)
    scene.text(trouble_chip(scene, bar, view).inset(4, 0), _news(view) or _when(view, game), 22, bold=True)
    buttons, body = body.bottom(FOOTER)
    _draw_recap(scene, body, view, game, None)
    statistics, league, share, new, rematch = buttons.columns((1, 1, 1, 1.1, 1.3), 8)
    scene.button("statistics", statistics, _("Statistics"), Open(Statistics()), icon=icons.CHART)
    scene.button("league", league, _("League"), Open(Standings()), icon=icons.CUP)
    scene.button("share", share, _("Share"), Open(Share()), icon=icons.CODE)
    scene.button("new", new, _("New game"), in_order(Redraft(Draft()), Open(Seating())), icon=icons.PLUS)
    again = in_order(Redraft(Draft.rematch(view.snapshot)), Open(Seating()))
    scene.button("rematch", rematch, _("Rematch"), again, icon=icons.ROTATE, primary=True, size=21)


@screen(PastGameScreen, stays_open=is_loaded)
def draw_past_game(scene: Scene, view: View, place: PastGameScreen) -> None:
    """Draw a past game's recap. The current game goes on behind it."""
    game = shown_game(view, place.game)
    buttons, body = heading(scene, view, _when(view, game)).bottom(FOOTER)
    _draw_recap(scene, body, view, game, place.game)
    more, statistics, other, done = buttons.columns((1, 1.1, 1.5, 1.5), 8)
    scene.button("more", more, _("More"), Open(PastGameMenu(place.game)), icon=icons.MORE)
    scene.button(
        "statistics", statistics, _("Statistics"), Open(Statistics(game=place.game)), icon=icons.CHART
    )
    can_go_on = not game.state.ended and place.game != view.snapshot.number
    if can_go_on:
        note = _("The running game is kept") if view.playing else ""
        label = _("Continue this game")
        scene.button(f"reopen:{place.game}", done, label, _reopening(game), note=note, primary=True)
    elif game.state.ended:
        scene.button("share", other, _("Share"), Open(Share(place.game)), icon=icons.CODE)
    scene.button("done", other if can_go_on else done, _("Back to the table"), Home(), primary=not can_go_on)


@screen(PastGameMenu, stays_open=is_loaded)
def draw_past_game_menu(scene: Scene, view: View, place: PastGameMenu) -> None:
    number, game = place.game, shown_game(view, place.game)
    saved = Say(_("Saved as a record and as CSV in {path}").format(path=view.snapshot.exports))
    ask = Confirm(_("Delete game {game} for good?").format(game=number), _("Delete"), Send(Delete(number)))
    choices = [
        (icons.SAVE, Choice(f"export:{number}", _("Export"), Send(Export(number), then=saved))),
        (icons.ERASE, Choice(f"delete:{number}", _("Delete"), Open(ask))),
    ]
    if number != view.snapshot.number:
        note = _("The running game is kept") if view.playing else ""
        choices.insert(
            0, (icons.UNDO, Choice(f"reopen:{number}", _("Reopen this game"), _reopening(game), note=note))
        )
    large_choices(scene, heading(scene, view, _("Game {game}").format(game=number)), choices)


def _reopening(game: ShownGame) -> Intent:
    return Send(Reopen(game.number), then=Home(None if game.state.ended else Layout()))


def _news(view: View) -> str:
    if view.notice:
        return view.notice.text
    if throw := view.snapshot.unrecorded:
        return _("Thrown: {total}. It does not count before the game begins.").format(total=throw.total)
    return ""


def _when(view: View, game: ShownGame) -> str:
    facts = day_of(summary_of(view, game)), duration(playing_seconds(game.head)), length(game.state.tally)
    return " · ".join(filter(None, facts))


def _draw_recap(scene: Scene, body: Rect, view: View, game: ShownGame, past: int | None) -> None:
    winner, body = body.left(290)
    _winner(scene, winner, game.state)
    league = view.snapshot.totals and view.snapshot.totals.league
    told = highlights(game.state, game.head, league, game.number)
    stories, table = body.bottom(MOST * HIGHLIGHT + 8)
    scene.box(table, scene.theme.panel, 14)
    _places(
        scene, table.inset(8, 6), game.state, places(summary_of(view, game)), correcting(game.state, past)
    )
    scene.box(stories, scene.theme.panel, 14)
    for row, highlight in zip(stories.inset(10, 4).rows(len(told), 0), told, strict=True):
        _highlight(scene, row, highlight)


def _winner(scene: Scene, rect: Rect, state: State) -> None:
    if not state.winner:
        scene.box(rect, scene.theme.panel, 14)
        sign, words = rect.centred(rect.w - 24, 220).top(140)
        scene.icon(sign, icons.FLAG if state.ended else icons.PAUSE, scene.theme.soft, 110)
        scene.text(words, _("No winner") if state.ended else _("Unfinished"), 34, bold=True, align="centre")
        return
    player = state.player(state.winner)
    paint = PLAYERS[player.colour]
    scene.box(rect, paint.fill, 14)
    words, figure = rect.inset(10, 6).bottom(96, 0)
    portrait_on_a_disc(
        scene, figure.centred(min(figure.w, figure.h * 0.96), figure.h), player.tile, player.colour
    )
    cup = figure.inset(0, 4).top(52)[0].left(52)[0]
    scene.icon(cup, icons.dot(12, 12, 12), scene.theme.accent.fill)
    scene.icon(cup, icons.CUP, scene.theme.accent.ink, 32)
    name, verdict = words.top(62, 0)
    scene.text(
        name, seat_name(state, state.winner), 50, paint.ink, bold=True, align="centre", squeeze=NAME_SQUEEZE
    )
    wins = _("wins")
    if state.final_points:
        count = state.final_points[state.winner - 1]
        wins = ngettext("wins with {count} point", "wins with {count} points", count).format(count=count)
    scene.text(verdict, wins, 24, paint.ink, align="centre")


def _places(scene: Scene, rect: Rect, state: State, ranks: tuple[int | None, ...], correct: Intent) -> None:
    """Draw everybody in the order of their places, with a bar as long as their points."""
    points = state.final_points
    button, rect = rect.right(64 if points else 170, 10)
    if points:
        scene.icon_button("result", button.centred(button.w, 60), icons.PENCIL, _("Change"), correct)
    else:
        label = _("Add the points") if state.ended else _("Enter the result")
        scene.button("result", button.centred(button.w, 110), label, correct, icon=icons.PENCIL)
    seats = sorted(state.seats, key=lambda seat: ranks[seat - 1] or len(ranks))
    for seat, row in zip(seats, rect.rows(len(seats), 3), strict=True):
        row = row.centred(row.w, min(row.h, 48))
        place, row = row.left(24, 4)
        helper, track = row.left(row.h, 4)
        if rank := ranks[seat - 1]:
            scene.text(place, f"{rank}.", 20, scene.theme.soft, bold=True, align="right")
        face(scene, helper, state.player(seat).tile)
        share = points[seat - 1] / max(1, *points) if points else 1
        _bar(
            scene,
            track,
            share,
            seat_name(state, seat),
            PLAYERS[state.player(seat).colour],
            str(points[seat - 1]) if points else "",
        )


def _bar(scene: Scene, track: Rect, share: float, name: str, paint: Paint, points: str) -> None:
    """Draw a bar with the name in it. Even the shortest has room for that."""
    room = track.w - 40 * bool(points)
    bar, rest = track.left(room * (0.4 + 0.6 * share), 8)
    scene.box(bar, paint.fill, 8)
    if scene.theme.outlines:
        scene.box(bar, scene.theme.edge, 8, line=1)
    scene.text(bar.inset(8, 0), name, 21, paint.ink, bold=True, squeeze=NAME_SQUEEZE)
    scene.text(rest, points, 26, bold=True)


def _highlight(scene: Scene, row: Rect, highlight: Highlight) -> None:
    sign, words = row.left(HIGHLIGHT - 6, 10)
    sign = sign.centred(sign.w)
    if highlight.tile:
        face(scene, sign, highlight.tile)
    elif highlight.total:
        token(scene, sign, highlight.total, SEVEN if highlight.total == 7 else TOKEN)
    elif highlight.is_a_record:
        scene.icon(sign, icons.STAR, scene.theme.glow, 32)
    else:
        scene.icon(sign, icons.FLAG, scene.theme.soft, 28)
    colour = scene.theme.glow if highlight.is_a_record else scene.theme.ink
    scene.text(words, highlight.words, 20, colour, bold=highlight.is_a_record)
