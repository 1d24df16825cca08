"""The standings and a regular's page."""

import random
from collections import Counter

import pytest

from companion.rules import events as e
from companion.rules.summary import Summary
from companion.store.league import Result, in_order_of_play
from tests.support import BLUE, RED, WHITE
from tests.ui.test_results import finish

THREE = "Eva", "Tom", "Mia"


def test_unfinished_games_do_not_count_and_those_with_no_points_count_only_for_wins(app):
    for winner, points in (
        (RED, (10, 6, 4)),
        (RED, None),
        (BLUE, (8, 10, 9)),
        (RED, (10, 3, 5)),
        (WHITE, None),
    ):
        finish(app, THREE, winner, points)
    finish(app, THREE, RED, (10, 2, 2))
    app.tap("undo", "menu", "league")
    assert (
        "Eva | 3 | 5 | 60% | 9.3 | 2. | Tom | 1 | 5 | 20% | 6.3 | 3. | Mia | 1 | 5 | 20% | 6.0" in app.words
    )
    app.tap("regular:Eva")
    assert "Most wins in a row | 2 | Now: 0" in app.words
    assert "Tom | 3 : 1 | Mia | 3 : 2 | Wins by starting place | 1. | 3 of 5" in app.words
    app.tap("back", "back", "regulars")
    assert "5 games · 3 wins | Eva" in app.words


@pytest.mark.parametrize(
    ("games", "shown"), [(2, "– | –"), (3, "– | 10.0"), (4, "– | 10.0"), (5, "100% | 10.0")]
)
def test_a_figure_shows_once_enough_games_stand_behind_it(app, games, shown):
    for _game in range(games):
        finish(app, THREE, RED, (10, 6, 4))
    app.tap("league")
    assert f"Eva | {games} | {games} | {shown}" in app.words


def test_the_last_ten_leave_earlier_games_out_and_follow_a_deletion(app):
    finish(app, ("Ota", "Tom", "Mia"), RED)
    for _game in range(10):
        finish(app, THREE, BLUE)
    app.tap("league")
    assert "Tom | 10 | 11" in app.words
    app.tap("tab:latest")
    assert ("Tom | 10 | 10" in app.words, "Ota" in app.words) == (True, False)
    app.tap(
        "back", "menu", "games", "game:10", "more", "delete:10", "confirm", "back", "league", "tab:latest"
    )
    assert ("Tom | 9 | 10" in app.words, "Ota | 1 | 1" in app.words) == (True, True)


def test_merged_regulars_count_as_one_and_a_removed_one_is_left_out(app):
    finish(app, THREE, RED, None, e.Use(WHITE), e.Flip(WHITE))
    finish(app, ("Tom", "Mia", "Evka"), WHITE, None, e.Use(WHITE), e.Flip(WHITE))
    app.tap("league", "regular:Evka", "merge", "regular:Eva", "regular:Tom", "remove", "regular:Eva")
    assert "Most wins in a row | 2" in app.words
    assert "behind | Mia | 2 : 0 | Wins by starting place | 1. | 1 of 1 | 3. | 1 of 1" in app.words
    assert "Helpers used | Hilda | 1×" in app.words


def test_every_rival_can_be_reached(app):
    for game in range(4):
        finish(app, ("Eva", f"A{game}", f"B{game}"), RED)
    app.tap("league", "regular:Eva")
    first = app.words
    app.tap("older")
    assert all(f"{letter}{game} | 1 : 0" in first + app.words for letter in "AB" for game in range(4))


def test_the_league_agrees_with_a_plain_count_of_random_games(app):
    chance, games = random.Random(1), []
    for _game in range(25):
        names = chance.sample(("Eva", "Tom", "Mia", "Ota", "Ida"), chance.randint(3, 5))
        winner = chance.choice(names)
        points = {name: 10 if name == winner else chance.randint(6, 9) for name in names}
        finish(app, names, names.index(winner) + 1, tuple(points.values()))
        games.append(points)
    league = app.view.snapshot.totals.league
    name_of = {one.id: one.name for one in app.view.snapshot.totals.regulars}
    for person, name in name_of.items():
        own = [points for points in games if name in points]
        assert league.figures[person].outcomes == [points[name] == 10 for points in own]
        assert league.figures[person].mean_points == sum(points[name] for points in own) / len(own)
        ahead = Counter(other for points in own for other in points if points[name] > points[other])
        assert {name_of[one.rival]: one.ahead for one in league.profile(person).rivalries} == ahead


def test_games_go_by_their_date_and_one_with_none_follows_the_one_stored_before_it():
    dates = {1: "2026-05-01", 2: "", 3: "2026-04-01", 4: "2026-06-01"}
    results = (Result(number, Summary((), (), True, None, began), ()) for number, began in dates.items())
    assert [result.number for result in in_order_of_play(results)] == [3, 1, 2, 4]
