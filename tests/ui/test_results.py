"""Ending a game, correcting its result, the recap, and the link for BG Stats."""

import json
from contextlib import closing
from urllib.parse import parse_qs, urlsplit

import pytest
from msgspec.structs import replace

from companion.rules import events as e
from companion.store.reading import read_game, read_summaries
from companion.words.bg_stats import play_link
from companion.words.games import mean, percent
from kivy_ui.screens.league.share import link_of
from tests.support import BLUE, GREEN, ISLE, MIDDLE, RED, WHITE, full_disk, start
from tests.ui.conftest import App

BUILT = e.Build(RED, "city", MIDDLE), e.Build(BLUE, "city", (2, 1, "S")), e.Build(WHITE, "city", (0, -1, "N"))


def result(folder, game=None):
    state = read_game(folder, game).timeline.state
    return state.winner, state.final_points


def finish(app, names, winner, points=None, *events):
    players = tuple(
        replace(player, name=name) for player, name in zip(start(len(names)).players, names, strict=True)
    )
    app.start(replace(start(len(names)), players=players))
    app.now += app.view.snapshot.number  # so that no two games are the very same
    app.play(e.Roll(total=8), *events, e.End(winner, points))


def test_the_winner_is_saved_at_once_and_the_points_with_the_last_players_tap(app, tmp_path):
    app.begin(3)
    app.tap("menu", "end", "seat:2", "points:1:7")
    assert (result(tmp_path), "done" in app.targets) == ((BLUE, None), False)
    app.tap("points:3:4")
    assert result(tmp_path) == (BLUE, (7, 10, 4))
    app.tap("done")
    assert "Blue | wins with 10 points | Change | 1. | Blue | 10 | 2. | Red | 7 | 3. | White | 4" in app.words


def test_the_board_fills_the_points_in_and_a_hidden_card_is_one_tap(app, tmp_path):
    app.begin(3, ISLE, *BUILT, e.LongestRoad(RED))
    app.tap("menu", "end", "seat:2")
    assert result(tmp_path) == (BLUE, (4, 10, 2))
    app.tap("points:3:3")
    assert result(tmp_path) == (BLUE, (4, 10, 3))
    app.tap("skip")
    assert (result(tmp_path), app.screen) == ((BLUE, None), "GameOver")


def test_a_slip_on_the_winner_leaves_that_player_no_points_to_win(app, tmp_path):
    app.begin(3, ISLE, *BUILT)
    app.tap("menu", "end", "seat:2", "winner", "seat:3", "done")
    assert result(tmp_path) == (WHITE, (2, 2, 10))


def test_reaching_the_target_asks_for_the_points_too(app):
    app.begin(3, ISLE, *BUILT, e.Points(RED, 9))
    app.tap("answer:end")
    assert (app.screen, app.state.final_points) == ("Scores", (11, 2, 2))


def test_points_beyond_the_row_are_reached_and_quick_taps_add_up(app):
    app.begin(3, e.Options("paired", "own_turn", 14))
    app.tap("menu", "end", "seat:1", "points:2:less", "points:2:less", "points:3:16")
    with app.lag():
        app.tap("points:3:more", "points:3:more", "points:1:15")
    assert app.state.final_points == (15, 4, 18)


def test_a_past_result_is_corrected_while_tonights_game_goes_on(tmp_path):
    with closing(App(tmp_path)) as app:
        finish(app, ("Eva", "Tom", "Mia"), RED, (10, 9, 4))
        app.begin(4, e.Numbers(WHITE, (5,)))
        app.tap("menu", "games", "game:1", "result", "winner", "seat:2", "points:2:11")
        app.roll(5)
        app.tap("done")
        assert "Tom | wins with 11 points" in app.words
        assert [(one.name, one.wins) for one in app.view.snapshot.totals.regulars if one.wins] == [("Tom", 1)]
    with closing(App(tmp_path)) as app:
        assert (app.view.snapshot.number, app.rolls()) == (2, [5])
    assert result(tmp_path, 1) == (BLUE, (10, 11, 4))


def test_a_game_that_nobody_ended_gets_its_result_later(app, tmp_path):
    app.begin(3)
    app.begin(4)
    app.tap("menu", "games", "game:1", "result", "seat:3", "skip")
    assert (result(tmp_path, 1), read_summaries(tmp_path)[1], "share" in app.targets) == (
        (WHITE, None),
        2,
        True,
    )


def test_a_past_result_that_cannot_be_saved_says_so_and_is_saved_by_done(app, tmp_path):
    finish(app, ("Eva", "Tom", "Mia"), RED, (10, 9, 4))
    app.begin(4)
    app.tap("menu", "games", "game:1", "result")
    with full_disk():
        app.tap("points:3:5")
        assert app.view.notice
    assert result(tmp_path, 1) == (RED, (10, 9, 4))
    app.tap("done")
    assert result(tmp_path, 1) == (RED, (10, 9, 5))


def test_a_correction_does_not_lengthen_the_game_and_is_one_row_of_history(app):
    app.begin(3)
    for total in (4, 5, 6):
        app.throw(total - 1, 1, after=120)
    app.tap("menu", "end", "seat:1")
    app.now += 200
    app.tap("points:2:5", "points:3:5", "points:3:6", "done")
    assert "· 4 min · 3 rolls" in app.words
    app.tap("menu", "history")
    assert app.words.count("The game ends") == 1
    assert "Points: Red (10), Blue (5), White (6)" in app.words


def test_equal_points_share_a_place_and_the_winner_is_first_with_fewer(app):
    finish(app, ("Eva", "Tom", "Mia", "Ota"), WHITE, (11, 7, 10, 7))
    assert "1. | Mia | 10 | 2. | Eva | 11 | 3. | Tom | 7 | 3. | Ota | 7" in app.words


def test_the_recap_tells_who_lived_off_hilda_and_the_longest_drought(app):
    app.begin(3, ISLE, e.Build(RED, "settlement", MIDDLE))
    app.roll(4)
    app.tap("answer:use-keep")
    app.roll(8)
    app.tap("answer:use-exchange", "tile:kaja")
    app.roll(4, 8, 4, 10, 5, 4)
    app.play(e.End(BLUE, (9, 10, 3)))
    told = "White: 2 free cards from Hilda | Red: no yield for 6 rolls in a row | Won by a single point"
    assert told in app.words


@pytest.mark.parametrize(("between", "is_told"), [((), True), ((e.Turn(RED),), False)])
def test_a_numbers_absence_is_not_counted_across_rolls_that_may_be_missing(app, between, is_told):
    rolls = [e.Roll(total=total) for total in (2, 3, 4, 5, 8, 9, 10)]
    app.begin(3, *rolls, *between, *rolls, e.End(RED))
    assert ("No 6 for 14 rolls in a row" in app.words, "in a row" in app.words) == (is_told, is_told)


def test_a_record_is_one_against_the_games_before_it(app):
    names = "Eva", "Tom", "Mia"
    for winner, points in (
        (RED, (10, 8, 4)),
        (RED, (10, 9, 5)),
        (BLUE, (9, 10, 6)),
        (BLUE, (8, 10, 5)),
        (RED, (10, 4, 4)),
        (RED, (10, 9, 7)),
    ):
        finish(app, names, winner, points)
    app.tap("menu", "games")
    expected = {
        2: "| Eva: 2 wins in a row, a record |",
        3: "| Tom: a first win, in game 3 |",
        4: "| Tom: 2 wins in a row |",
        5: "| The clearest win yet: by 6 points |",
    }
    for game, words in expected.items():
        app.tap(f"game:{game}")
        assert words in app.words
        app.tap("back")
    finish(app, names, BLUE, (9, 10, 8))
    app.tap("back", "back")
    assert "Mia: 8 points, a personal best" in app.words


def shared(app):
    app.tap("share")
    assert "The link holds the players' names" in app.words
    address = urlsplit(link_of(app.view, app.view.place))
    app.tap("done")
    assert address[:3] == ("https", "app.bgstatsapp.com", "/createPlay.html")
    return json.loads(parse_qs(address.query, strict_parsing=True)["data"][0])


def test_the_link_has_the_play_and_the_same_ids_after_a_rename_and_a_correction(app):
    finish(app, ("A&b=c+d #%", "", "Bartholomäus der Große"), WHITE, (7, 7, 10))
    first = shared(app)
    told = [
        [player[key] for key in ("name", "winner", "startPlayer", "score", "rank")]
        for player in first["players"]
    ]
    assert told == [
        ["A&b=c+d #%", False, True, 7, 2],
        ["Blue", False, False, 7, 2],
        ["Bartholomäus", True, False, 10, 1],
    ]
    assert first["game"] == {
        "name": "CATAN",
        "sourceGameId": "catan",
        "bggId": 13,
        "highestWins": True,
        "noPoints": False,
    }
    app.tap("league", "regular:A&b=c+d #%", "rename", "clear")
    app.key(*"Eva", "enter")
    app.tap("back", "result", "skip")
    corrected = shared(app)
    assert (corrected["sourcePlayId"], corrected["game"]["noPoints"]) == (first["sourcePlayId"], True)
    assert corrected["players"][0] == {
        "name": "Eva",
        "sourcePlayerId": first["players"][0]["sourcePlayerId"],
        "winner": False,
        "startPlayer": True,
    }
    finish(app, ("Tom", "Mia", "Ota", "Ida", "Eva"), GREEN)
    later = shared(app)
    assert later["sourcePlayId"] != first["sourcePlayId"]
    assert later["players"][4]["sourcePlayerId"] == first["players"][0]["sourcePlayerId"]


def test_the_links_date_is_in_utc(app):
    finish(app, ("Eva", "Tom", "Mia"), RED)
    link = play_link(
        1, start(3, at="2026-03-01T19:00:00-08:00"), app.view.snapshot.games[1], ["", "", ""], 3600
    )
    play = json.loads(parse_qs(urlsplit(link).query)["data"][0])
    assert (play["playDate"], play["durationMin"]) == ("2026-03-02 03:00:00", 60)


def test_a_winner_with_fewer_points_than_another_is_pointed_out(app):
    app.begin(3)
    app.tap("menu", "end", "seat:1", "points:2:9")
    assert "Is the winner right?" not in app.words
    app.tap("points:1:8")
    assert "Blue has more points than Red. Is the winner right?" in app.words


@pytest.mark.parametrize(
    ("share", "value", "shown"), [(1 / 8, 8.25, ("13%", "8.3")), (5 / 8, 7, ("63%", "7.0"))]
)
def test_a_half_is_rounded_up(share, value, shown):
    assert (percent(share), mean(value)) == shown
