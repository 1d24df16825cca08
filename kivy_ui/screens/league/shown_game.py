"""The game that a recap, a result or the statistics are about: the current one, or a past one."""

from typing import NamedTuple

from companion.rules.events import Event
from companion.rules.state import State
from companion.rules.step import Step
from companion.rules.summary import Summary
from companion.store.seats import name_of_today, with_names_of_today
from kivy_ui.screens.league.places import (
    PastGameMenu,
    PastGameScreen,
    Scores,
    Share,
    Statistics,
    WinnerPicker,
)
from kivy_ui.view import View

AboutAGame = PastGameScreen | PastGameMenu | Scores | Share | Statistics | WinnerPicker


class ShownGame(NamedTuple):
    number: int
    head: Step
    start: Event
    state: State  # with each regular's name of today


def shown_game(view: View, game: int | None) -> ShownGame:
    snapshot, past = view.snapshot, view.snapshot.looked_at
    if past and game not in (None, snapshot.number):
        number, head, start = past.number, past.head, past.events[0]
    else:
        number, head, start = snapshot.number or 0, view.head, snapshot.events[0]
    state = head.state
    for seat, player in enumerate(head.state.players, 1):
        state = state.with_player(seat, name=name_of_today(snapshot.shelf, number, seat, player.name))
    return ShownGame(number, head, start, state)


def summary_of(view: View, game: ShownGame) -> Summary:
    assert view.snapshot.games, "the games are listed once one has ended, or is looked at"
    return with_names_of_today(view.snapshot.shelf, game.number, view.snapshot.games[game.number])


def is_loaded(view: View, place: AboutAGame) -> bool:
    if place.game is None:
        return view.has_game
    past, games = view.snapshot.looked_at, view.snapshot.games or ()
    return past is not None and past.number == place.game and place.game in games


def has_ended(view: View, place: AboutAGame) -> bool:
    return is_loaded(view, place) and shown_game(view, place.game).state.ended
