"""Final points in records, in the state and in the list of games."""

import json
import shutil
from contextlib import closing

import pytest

from companion.rules import events as e
from companion.rules.summary import each_once
from companion.store.reading import read_game, read_summaries
from companion.store.record import encode, restore
from kivy_ui.__main__ import main
from scripts.trials.open_game import OpenGame
from tests.store.support import RELEASED
from tests.support import BLUE, RED, start

START = encode(start(3, at="2026-03-01T19:00:00+01:00"))


@pytest.fixture
def command(tmp_path, capsys):
    def run(*words, lines=()):
        (tmp_path / "game").write_text("\n".join(lines))
        status = main([*words, *[str(tmp_path / "game")] * bool(lines), "--data-dir", str(tmp_path / "data")])
        return status, *capsys.readouterr()

    return run


def end(points, winner=BLUE):
    return json.dumps({"event": "end", "winner": winner, "points": points})


@pytest.mark.parametrize("points", [[7, 10, 0], ["7", " 10", 0.0]])
def test_the_state_and_the_list_of_games_show_them(command, points):
    assert command("import", lines=[START, end(points)])[0] == 0
    assert json.loads(command("status", "--json")[1])["ended"] == {"winner": BLUE, "points": [7, 10, 0]}
    assert json.loads(command("games", "--json")[1])["points"] == [7, 10, 0]
    assert "Red (7), Blue (10), White (0)" in command("games")[1]


def test_a_later_end_corrects_the_result_and_a_roll_takes_it_away(command):
    lines = [
        START,
        end([7, 10, 4]),
        end([10, 9, 4], RED),
        end(None),
        '{"event":"undo"}',
        '{"event":"roll","total":4}',
    ]
    states = map(json.loads, command("replay", "--json", lines=lines)[1].splitlines())
    corrected = {"winner": RED, "points": [10, 9, 4]}
    assert [state.get("ended") for state in states][2:] == [corrected, {"winner": BLUE}, corrected, None]


@pytest.mark.parametrize(
    "points", [[7, 10], [7, 10, 4, 4], [7, 10, -1], [7, 100, 4], [7, 10, 4.5], [7, 10, None]]
)
def test_points_that_do_not_fit_are_refused_but_a_stored_game_with_them_opens_whole(command, points):
    status, _out, error = command("import", lines=[START, end(points)])
    assert (status, 'line 2: "points" must be a list of 3 whole numbers from 0 to 99' in error) == (1, True)
    stored = restore([START, end(points)]).state
    assert (stored.winner, stored.final_points) == (BLUE, None)


@pytest.mark.parametrize("points", [{"Eva": 10}, "10-7-4", 10, [{"name": "Eva"}], []])
def test_any_other_use_of_the_key_is_kept_and_ignored_as_it_was_released(command, points):
    assert command("import", lines=[START, end(points)])[0] == 0
    assert json.loads(command("status", "--json")[1])["ended"] == {"winner": BLUE}
    assert json.loads(command("export")[1].splitlines()[1])["points"] == points


@pytest.mark.parametrize("rolls", [1, 30])
def test_an_export_from_before_a_correction_is_no_second_game(command, tmp_path, rolls):
    played = [START, *['{"event":"roll","total":4}'] * rolls, end(None)]
    command("import", lines=[*played, end([10, 9, 4], RED)])
    command("import", lines=played)
    assert [game.winner for game in each_once(read_summaries(tmp_path / "data")[0]).values()] == [RED]


def test_a_released_folders_games_get_each_seats_helpers_and_can_get_points(tmp_path):
    shutil.unpack_archive(RELEASED / "shelf-1-closed.zip", tmp_path)
    before, current = read_summaries(tmp_path)
    past = next(number for number, game in before.items() if game.ended and number != current)
    points = tuple(range(5, 5 + len(before[past].players)))
    with closing(OpenGame(tmp_path)) as game:
        for _slice in before:
            game.store.catch_up()
        game.end_stored_game(past, e.End(RED, points))
    after, still_current = read_summaries(tmp_path)
    assert (after[past].points, still_current) == (points, current)
    for number, summary in after.items():
        players = read_game(tmp_path, number).timeline.state.players
        assert summary.helpers == tuple(player.uses for player in players)
        assert number == past or summary.opening == before[number].opening
