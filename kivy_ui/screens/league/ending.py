"""What the taps mean that end a game, or change its result."""

from msgspec.structs import replace

from companion.play.commands import EndStoredGame
from companion.rules import board
from companion.rules import events as e
from companion.rules.state import State
from kivy_ui.intents import NOTHING, Back, Change, Home, Open, Send, in_order, play
from kivy_ui.scene.scene import Intent
from kivy_ui.screens.league.places import Points, Scores, WinnerPicker


def suggested_points(state: State, winner: int | None) -> Points:
    """What the board shows of each player who has built. The winner has at least the points to win."""
    points: list[int | None] = [
        min(count, e.MOST_POINTS) if state.board and board.has_built(state.board, seat) else None
        for seat, count in enumerate(board.points_by_seat(state), 1)
    ]
    if winner:
        points[winner - 1] = max(points[winner - 1] or 0, state.target)
    return tuple(points)


def ending(state: State, winner: int) -> Intent:
    """End the current game with this winner, and ask for the points."""
    return won_by(state, WinnerPicker(), winner)


def correcting(state: State, game: int | None) -> Intent:
    """Open a game's result, or ask for one if it has none."""
    if not state.ended:
        return Open(WinnerPicker(game))
    return Open(Scores(game, state.winner, state.final_points or suggested_points(state, state.winner)))


def won_by(state: State, place: WinnerPicker, winner: int) -> Intent:
    points = place.points or suggested_points(state, winner)
    return recording(
        place.game, winner, points, in_order(leaving(place), Open(Scores(place.game, winner, points)))
    )


def leaving(place: WinnerPicker) -> Intent:
    return Home() if place.game is None else Back()


def setting_points(place: Scores, seat: int, count: int) -> Intent:
    """Set one seat's points. They are saved with every tap, once each seat has some."""
    points = (*place.points[: seat - 1], count, *place.points[seat:])
    if points == place.points:
        return NOTHING
    save = None if None in points else recording(place.game, place.winner, points)
    return in_order(Change(replace(place, points=points)), save)


def recording(
    game: int | None, winner: int | None, points: Points | None, then: Intent | None = None
) -> Intent:
    end = e.End(winner, None if points is None or None in points else points)
    return play(end, then=then) if game is None else Send(EndStoredGame(game, end), then)
