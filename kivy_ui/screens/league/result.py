"""Ending a game, and correcting its result: who won, and then everybody's points."""

from functools import partial

from companion.i18n import _
from companion.rules import events as e
from companion.rules.state import State
from companion.words.names import seat_name
from kivy_ui.intents import Back, Open, in_order
from kivy_ui.parts.buttons import ROW
from kivy_ui.parts.heading import heading
from kivy_ui.parts.seats import seat_buttons
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import NAME_SQUEEZE, Scene
from kivy_ui.scene.theme import PLAYERS
from kivy_ui.screens.league.ending import leaving, recording, setting_points, suggested_points, won_by
from kivy_ui.screens.league.places import Scores, WinnerPicker
from kivy_ui.screens.league.shown_game import has_ended, is_loaded, shown_game
from kivy_ui.screens.registry import screen
from kivy_ui.view import View

TRACK = 11  # numbers in a player's row
BEYOND_THE_TARGET = 2  # of them
STARTING_POINTS = 2


@screen(WinnerPicker, stays_open=is_loaded)
def draw_winner(scene: Scene, view: View, place: WinnerPicker) -> None:
    state = shown_game(view, place.game).state
    footer, body = heading(scene, view, _("Who won?")).inset(0, 6).bottom(56, 12)
    seat_buttons(scene, body, state, partial(won_by, state, place))
    scene.button(
        "seat:none", footer, _("No winner"), recording(place.game, None, place.points, leaving(place))
    )


@screen(Scores, stays_open=has_ended)
def draw_scores(scene: Scene, view: View, place: Scores) -> None:
    state = shown_game(view, place.game).state
    footer, body = heading(scene, view, _("Final points")).bottom(ROW + 4)
    hint, body = body.top(24, 2)
    is_untouched = place.points == suggested_points(state, place.winner)
    if is_untouched and None not in place.points:
        words = _("From the board, with the winner at the target. Add hidden victory points.")
    else:
        words = _("Tap each player's points, with their hidden victory points.")
    if leader := _ahead_of_the_winner(place):
        words = _("{name} has more points than {winner}. Is the winner right?")
        words = words.format(name=seat_name(state, leader), winner=seat_name(state, place.winner or leader))
    colour = scene.theme.glow if leader else scene.theme.soft
    scene.text(hint.inset(4, 0), words, 19, colour, bold=bool(leader), squeeze=NAME_SQUEEZE)
    rows = body.centred(body.w, min(body.h, 78 * len(state.players))).rows(len(state.players), 6)
    for seat, row in enumerate(rows, 1):
        _track(scene, row, state, place, seat)
    winner, skip, done = footer.columns(3, 10)
    another = in_order(Back(), Open(WinnerPicker(place.game, None if is_untouched else place.points)))
    scene.button(
        "winner", winner, _("Change the winner") if place.winner else _("Who won?"), another, icon=icons.STAR
    )
    without = recording(place.game, place.winner, None, Back()) if state.final_points else Back()
    scene.button("skip", skip, _("Without points"), without)
    if None in place.points:
        scene.button("done", done, _("Done"), None)
    else:
        is_saved = place.points == state.final_points
        finish = Back() if is_saved else recording(place.game, place.winner, place.points, Back())
        scene.button("done", done, _("Done"), finish, primary=True, size=22)


def _ahead_of_the_winner(place: Scores) -> int | None:
    """The seat with the most points, if the winner has fewer."""
    known = {seat: points for seat, points in enumerate(place.points, 1) if points is not None}
    if place.winner not in known:
        return None
    leader = max(known, key=known.__getitem__)
    return leader if known[leader] > known[place.winner] else None


def _track(scene: Scene, row: Rect, state: State, place: Scores, seat: int) -> None:
    """Draw a player's row of numbers, filled in their colour up to their points."""
    paint, points = PLAYERS[state.player(seat).colour], place.points[seat - 1]
    track, chip = row.right((TRACK + 2) * (ROW + 1) - 1, 6)
    scene.box(chip, paint.fill)
    name = chip.inset(8, 2)
    if seat == place.winner:
        star, name = name.left(22, 4)
        scene.icon(star, icons.STAR, paint.ink)
    scene.text(name, seat_name(state, seat), 22, paint.ink, bold=True, squeeze=NAME_SQUEEZE)
    lowest = max(STARTING_POINTS, state.target + BEYOND_THE_TARGET + 1 - TRACK)
    if points is not None:
        lowest = min(max(lowest, points + 1 - TRACK), points)
    fewer, more = (lowest - 1, lowest + TRACK) if points is None else (points - 1, points + 1)
    less, *cells, plus = track.columns(TRACK + 2, 1)
    setting = partial(setting_points, place, seat)
    with scene.repeatable():
        for name_of_button, cell, sign, count in (("less", less, "−", fewer), ("more", plus, "+", more)):
            if 0 <= count <= e.MOST_POINTS:
                scene.text(cell, sign, 26, scene.theme.soft, bold=True, align="centre")
                scene.target(f"points:{seat}:{name_of_button}", cell, setting(count))
    for count, cell in enumerate(cells, lowest):
        look = paint if points is not None and count <= points else scene.paint()
        scene.box(cell.inset(1, 0 if count == points else 7), look.fill, 8)
        if count == points:
            scene.box(cell, scene.theme.glow, 8, line=3)
        scene.text(
            cell, str(count), 30 if count == points else 17, look.ink, bold=count == points, align="centre"
        )
        scene.target(f"points:{seat}:{count}", cell, setting(count))
