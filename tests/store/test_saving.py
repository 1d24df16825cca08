"""What was on screen is on disk, whatever happens to the process or the disk."""

import os
import re
import resource
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

import pytest

from companion.play import game as game_module
from companion.play.game import Game
from companion.play.statistics import tallies
from companion.rules import events as e
from companion.rules.report import report
from companion.store import journal
from companion.store.journal import FILE_NAME, StorageError, inspect
from companion.store.stored import read_game, read_summaries
from companion.words.narration import gesture_name
from tests.support import RED, ROOT, WHITE, start

FIXTURE = ROOT / "tests/data/schema-1.sqlite3"


def roll(game, *totals):
    for total in totals:
        game.submit([e.Roll(total=total)])


def played(folder, rolls=60):
    """A closed file with one game, and that game's lines."""
    with closing(Game(folder)) as game:
        game.begin([start()])
        roll(game, *(2 + count % 11 for count in range(rolls)))
        return game.kept.lines


def execute(folder, statement):
    with closing(sqlite3.connect(folder / FILE_NAME, isolation_level=None)) as db:
        return db.execute(statement).fetchall()


@contextmanager
def full_disk():
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@contextmanager
def read_only(folder):
    """Root may write anywhere, so it becomes nobody for a while."""
    modes = {path: path.stat().st_mode for path in (folder, *folder.iterdir())}
    for path in modes:
        path.chmod(0o555)
    user = os.geteuid()
    os.seteuid(user or 65534)
    try:
        yield
    finally:
        os.seteuid(user)
        for path, mode in modes.items():
            path.chmod(mode)


def test_every_commit_is_synced(tmp_path):
    with closing(journal.Journal(tmp_path / FILE_NAME, writable=True)) as opened:
        pragmas = [
            opened._db.execute(f"PRAGMA {name}").fetchone()[0] for name in ("journal_mode", "synchronous")
        ]
    assert pragmas == ["wal", 2]


def test_kills_at_random_moments_lose_nothing():
    done = subprocess.run(
        [sys.executable, "-m", "scripts.kill_trial", "40"], cwd=ROOT, capture_output=True, text=True
    )
    assert re.fullmatch(r"40 kills, [1-9]\d* moves shown, none lost\n", done.stdout), done


def test_after_300_moves_and_a_restart_undo_names_and_takes_back_a_whole_gesture(tmp_path):
    played(tmp_path, 300)
    with closing(Game(tmp_path)) as game:
        before = game.timeline.state
        game.submit([e.Use(WHITE), e.Flip(WHITE)])
    with closing(Game(tmp_path)) as game:
        assert gesture_name(game.timeline.position.to_undo()) == "use: Hilda"
        game.undo()
        assert game.timeline.state == before
    with closing(Game(tmp_path)) as game:
        game.redo()
        assert game.timeline.state.player(WHITE).moon


def test_on_a_full_disk_play_goes_on_and_saving_catches_up(tmp_path):
    played(tmp_path, 2)
    with closing(Game(tmp_path)) as game:
        with full_disk():
            roll(game, 8, 9)
            game.begin([start(3)])
            roll(game, 10)
            assert (game.archive.fault, game.timeline.state.rolls) == ("unwritable", 1)
        game.archive.catch_up()
        assert game.archive.fault is None
        assert [len(read_game(tmp_path, number).lines) for number in (1, 2)] == [5, 2]


def test_on_a_read_only_disk_the_game_resumes_and_saving_catches_up():
    with tempfile.TemporaryDirectory() as name:  # pytest's own folders are closed to other users
        folder = Path(name)
        played(folder, 2)
        with read_only(folder):
            game = Game(folder)
            roll(game, 8)
            assert (game.archive.fault, game.timeline.state.rolls) == ("unwritable", 3)
        roll(game, 9)
        assert (game.archive.fault, read_game(folder).timeline.state.rolls) == (None, 4)
        game.close()


DAMAGE = {
    "header": (lambda data: bytes(100) + data[100:], 61),
    "schema": (lambda data: data[:100] + b"\xff" * 3996 + data[4096:], 61),
    "cut off": (lambda data: data[:-4096], 10),
    "one digit": (lambda data: data.replace(b'"total":12', b'"total":11', 1), 11),
    "all": (lambda data: b"not a database" * 100, 0),
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_damaged_file_is_set_aside_and_what_can_be_read_is_recovered(tmp_path, kind):
    spoil, at_least = DAMAGE[kind]
    lines, file = played(tmp_path), tmp_path / FILE_NAME
    damaged = spoil(file.read_bytes())
    file.write_bytes(damaged)
    assert "damaged" in inspect(tmp_path)
    with closing(Game(tmp_path)) as game:
        recovered = game.kept.lines if game.kept else []
        assert (game.archive.set_aside.read_bytes(), game.archive.fault) == (damaged, None)
        assert len(recovered) >= at_least
        assert recovered == lines[: len(recovered)]
        game.begin([start()])
    assert inspect(tmp_path) is None


def test_a_second_damaged_file_does_not_replace_the_first(tmp_path):
    for junk in (b"first" * 100, b"second" * 100):
        (tmp_path / FILE_NAME).write_bytes(junk)
        Game(tmp_path).close()
    assert [file.read_bytes()[:5] for file in sorted(tmp_path.glob("*.damaged-?"))] == [b"first", b"secon"]


def test_a_file_from_a_newer_version_is_left_untouched(tmp_path):
    played(tmp_path)
    execute(tmp_path, "PRAGMA user_version=99")
    before = (tmp_path / FILE_NAME).read_bytes()
    with closing(Game(tmp_path)) as game:
        game.begin([start()])
        assert game.archive.fault == "newer"
    assert (tmp_path / FILE_NAME).read_bytes() == before
    assert "newer version" in inspect(tmp_path)


def test_a_game_with_an_event_that_cannot_be_applied_opens_before_it_and_is_kept(tmp_path):
    lines = played(tmp_path, 2)
    with closing(journal.Journal(tmp_path / FILE_NAME, writable=True)) as opened:
        opened.save(1, [*lines, '{"event":"flip","seat":1}', lines[1]], 3, opened.summaries()[1])
    with closing(Game(tmp_path)) as game:
        assert (game.archive.cut_short, game.timeline.state.rolls) == (True, 2)
        roll(game, 8)
    assert [len(read_game(tmp_path, number).lines) for number in (1, 2)] == [5, 4]


@pytest.mark.parametrize(
    "later", [[], ["ALTER TABLE events RENAME TO e; CREATE VIEW events AS SELECT * FROM e"]]
)
def test_a_file_of_schema_1_opens_whole_and_through_a_migration(tmp_path, monkeypatch, later):
    shutil.copy(FIXTURE, tmp_path / FILE_NAME)
    monkeypatch.setattr(journal, "MIGRATIONS", journal.MIGRATIONS + later)
    assert list(read_summaries(tmp_path)[0]) == [2, 1]
    with closing(Game(tmp_path)) as game:
        assert not game.archive.cut_short
        assert {type(event) for event in game.timeline.events} == set(e.EVENTS.values())
        state = report(game.timeline.state)
    assert [(player["name"], player["helper"]) for player in state["players"]] == [
        ("Přemysl", "kaja"),
        ("", "digur"),
        ("", "hilda"),
    ]
    assert (state["rolls"], state["ended"]) == (2, {"winner": RED})
    assert execute(tmp_path, "PRAGMA user_version") == [(len(journal.MIGRATIONS),)]


def test_a_second_table_is_refused_until_the_first_closes(tmp_path):
    with closing(Game(tmp_path)), pytest.raises(StorageError, match="already open"):
        Game(tmp_path)
    with closing(Game(tmp_path)) as game:
        assert game.archive.fault is None


def test_a_clock_that_jumps_changes_no_order_or_turn_time(tmp_path, monkeypatch):
    years, seconds = iter([2030, 1970, 2001, 1970, 1970]), iter(range(0, 1000, 30))

    class Jumping(datetime):
        @classmethod
        def now(cls, zone):
            return datetime(next(years), 1, 1, tzinfo=UTC)

    monkeypatch.setattr(game_module, "datetime", Jumping)
    with closing(Game(tmp_path, lambda: next(seconds))) as game:
        game.begin([start()])
        roll(game, 4, 5, 6)
        assert [player.turn_seconds for player in tallies(game.timeline.position.head)] == [
            [30],
            [30],
            [],
            [],
        ]
        game.begin([start(3)])
    games, current = read_summaries(tmp_path)
    assert ([(number, game.began) for number, game in games.items()], current) == (
        [(2, ""), (1, "2030-01-01")],
        2,
    )
    assert [event.total for event in read_game(tmp_path, 1).timeline.events[1:]] == [4, 5, 6]
