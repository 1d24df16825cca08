"""What was on screen is on disk, whatever happens to the process or the disk."""

import re
import shutil
import subprocess
import sys
from contextlib import closing
from datetime import datetime

import pytest

from companion.play import current_game as game_module
from companion.play.statistics import tallies
from companion.rules import events as e
from companion.rules.report import report
from companion.store import database as database
from companion.store.database import FILE_NAME
from companion.store.errors import StorageError
from companion.store.reading import inspect, read_game, read_summaries
from companion.words.narration import gesture_name
from scripts.trials.open_game import OpenGame
from tests.store.support import (
    begin,
    execute,
    full_disk,
    permitting,
    played,
    pull_the_plug,
    roll,
    stored,
    totals,
)
from tests.support import RED, ROOT, WHITE, start

FIXTURE = ROOT / "tests/data/schema-1.sqlite3"


def test_a_move_is_on_the_disk_when_it_has_been_played(game, folder):
    begin(game, 4)
    game.submit([e.Use(WHITE), e.Flip(WHITE)])
    assert len(read_game(folder).lines) == 4


def test_every_commit_is_synced(tmp_path):
    with closing(database.Database(tmp_path / FILE_NAME, writable=True)) as opened:
        pragmas = [
            opened._db.execute(f"PRAGMA {name}").fetchone()[0] for name in ("journal_mode", "synchronous")
        ]
    assert pragmas == ["wal", 2]


@pytest.mark.slow
def test_kills_at_random_moments_lose_nothing():
    done = subprocess.run(
        [sys.executable, "-m", "scripts.trials.kill_trial", "40"], cwd=ROOT, capture_output=True, text=True
    )
    assert re.fullmatch(r"40 kills, [1-9]\d* moves shown, none lost\n", done.stdout), done


@pytest.mark.slow
def test_after_300_moves_and_a_restart_undo_names_and_takes_back_a_whole_gesture(tmp_path):
    played(tmp_path, 300)
    with closing(OpenGame(tmp_path)) as game:
        before = game.timeline.state
        game.submit([e.Use(WHITE), e.Flip(WHITE)])
    with closing(OpenGame(tmp_path)) as game:
        assert gesture_name(game.timeline.position.to_undo()) == "use: Hilda"
        game.undo()
        assert game.timeline.state == before
    with closing(OpenGame(tmp_path)) as game:
        game.redo()
        assert game.timeline.state.player(WHITE).moon


def test_on_a_full_disk_play_goes_on_and_saving_catches_up(game, folder):
    begin(game, 2)
    with full_disk():
        roll(game, 8, 9)
        begin(game, 10)
        assert game.health.unsaved == "unwritable"
    game.store.catch_up()
    assert game.health.unsaved is None
    assert stored(folder) == {1: [2, 8, 9], 2: [10]}


def test_a_failed_save_is_tried_again_after_three_seconds_however_play_goes_on(game, clock):
    begin(game)
    game.settle()
    with full_disk():
        roll(game, 8)
        clock.now += 2
        roll(game, 9)
        assert game.store.seconds_to_catch_up() == 1
        clock.now += 1
        game.store.catch_up()
        assert game.store.seconds_to_catch_up() == 3


def test_closing_saves_what_waits(game, folder):
    with full_disk():
        begin(game, 8)
    game.close()
    assert stored(folder) == {1: [8]}


def test_on_a_read_only_disk_the_game_resumes_and_saving_catches_up(public_folder):
    played(public_folder, 2)
    with permitting(public_folder, 0o555):
        game = OpenGame(public_folder)
        roll(game, 8)
        assert game.health.unsaved == "unwritable"
    roll(game, 9)
    assert game.health.unsaved is None
    assert stored(public_folder) == {1: [2, 3, 8, 9]}
    game.close()


def test_the_second_copy_is_due_a_quarter_second_after_the_first_move_that_it_lacks(game, clock):
    begin(game)
    game.settle()
    roll(game, 8)
    clock.now += 0.125
    roll(game, 9)
    assert game.store.seconds_to_catch_up() == 0.125


def test_once_the_second_copy_is_written_nothing_is_due(game, folder):
    begin(game, 8)
    game.store.catch_up()
    assert game.store.seconds_to_catch_up() is None
    pull_the_plug(game, folder)
    for file in folder.glob(f"{FILE_NAME}*"):
        file.unlink()
    assert stored(folder) == {1: [8]}


def test_moves_are_saved_although_the_second_copy_cannot_be_written(game, folder):
    (folder / "second-copy").touch()
    begin(game, 8)
    game.store.catch_up()
    roll(game, 9)
    assert game.health.unsaved == "uncopied"
    assert totals(read_game(folder).timeline) == [8, 9]
    (folder / "second-copy").unlink()
    game.store.catch_up()
    assert game.health.unsaved is None


@pytest.mark.parametrize(
    "changes", [["PRAGMA user_version=2"], ["CREATE TABLE maps (name)", "PRAGMA user_version=3"]]
)
def test_a_folder_from_a_newer_version_is_left_untouched(folder, changes):
    played(folder, 2)
    for change in changes:
        execute(folder, change)
    files = [folder / FILE_NAME, *folder.glob("second-copy/*")]
    before = [file.read_bytes() for file in files]
    with closing(OpenGame(folder)) as game:
        begin(game)
        game.store.catch_up()
        assert game.health.unsaved == "newer"
    assert [file.read_bytes() for file in files] == before
    assert "newer version" in inspect(folder)


def test_a_damaged_folder_from_a_newer_version_is_left_for_that_version_to_mend(folder, monkeypatch):
    with monkeypatch.context() as newer:
        newer.setattr(database, "MIGRATIONS", [*database.MIGRATIONS, "CREATE TABLE maps (name)"])
        played(folder, 2)
    (folder / FILE_NAME).write_bytes(b"")
    with closing(OpenGame(folder)) as game:
        assert game.health.unsaved == "newer"


@pytest.mark.parametrize(
    "later", [[], ["ALTER TABLE events RENAME TO e; CREATE VIEW events AS SELECT * FROM e"]]
)
def test_a_file_of_schema_1_opens_whole_and_through_a_migration(tmp_path, monkeypatch, later):
    shutil.copy(FIXTURE, tmp_path / FILE_NAME)
    monkeypatch.setattr(database, "MIGRATIONS", database.MIGRATIONS + later)
    assert list(read_summaries(tmp_path)[0]) == [2, 1]
    with closing(OpenGame(tmp_path)) as game:
        assert game.health.repairs == ()
        assert {type(event) for event in game.timeline.events} == set(e.EVENTS.values()) - {
            e.Strike,
            e.FindHex,
            *(e.Blocked, e.Pirate, e.Wake, e.InTime),
        }
        state = report(game.timeline.state)
    assert [(player["name"], player["helper"]) for player in state["players"]] == [
        ("Přemysl", "kaja"),
        ("", "digur"),
        ("", "hilda"),
    ]
    assert state["rolls"] == 2
    assert state["ended"] == {"winner": RED}
    assert execute(tmp_path, "PRAGMA user_version") == [(len(database.MIGRATIONS),)]


def test_a_second_table_is_refused_until_the_first_closes(tmp_path):
    with closing(OpenGame(tmp_path)), pytest.raises(StorageError, match="already open"):
        OpenGame(tmp_path)
    with closing(OpenGame(tmp_path)) as game:
        assert game.health.unsaved is None


def test_a_clock_that_jumps_changes_no_order_or_turn_time(tmp_path, monkeypatch, clock):
    years = iter([2030, 1970, 2001, 1970, 1970])

    class Jumping(datetime):
        @classmethod
        def now(cls):
            return datetime(next(years), 1, 1, 12)

    monkeypatch.setattr(game_module, "datetime", Jumping)
    with closing(OpenGame(tmp_path, clock)) as game:
        game.begin([start()])
        for total in (4, 5, 6):
            clock.now += 30
            roll(game, total)
        assert [player.turn_seconds for player in tallies(game.timeline.position.head)] == [
            [30],
            [30],
            [],
            [],
        ]
        game.begin([start(3)])
    games, current = read_summaries(tmp_path)
    assert [(number, game.began) for number, game in games.items()] == [(2, ""), (1, "2030-01-01")]
    assert current == 2
    assert [event.total for event in read_game(tmp_path, 1).timeline.events[1:]] == [4, 5, 6]
