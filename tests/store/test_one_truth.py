"""What waits to be saved is part of the stored games, whichever way they are asked for."""

from contextlib import closing

import pytest

from companion.errors import UserError
from companion.rules import events as e
from companion.rules.summary import summarise
from companion.store import record
from companion.store.database import FILE_NAME, Database, Head
from companion.store.health import Repair
from companion.store.reading import read_game
from companion.store.record import read_record, restore
from scripts.trials.open_game import OpenGame
from tests.store.support import RELEASED, begin, full_disk, permitting, played, roll, stored, totals
from tests.support import RED, start

pytestmark = pytest.mark.slow


def test_a_game_reopened_on_a_full_disk_has_its_unsaved_rolls(game, folder):
    begin(game, 5)
    begin(game, 3)
    with full_disk():
        roll(game, 8, 9, 10)
        game.reopen(1)
        game.reopen(2)
    roll(game, 12)
    game.close()
    with closing(OpenGame(folder)) as again:
        assert totals(again.timeline) == [3, 8, 9, 10, 12]


def test_a_game_begun_on_a_full_disk_has_its_number_and_is_listed(game):
    begin(game, 5)
    with full_disk():
        begin(game, 6, 6)
        assert game.number == 2
        assert list(game.store.summaries()) == [2, 1]
        assert sum(game.store.summaries()[2].tally) == 2


def test_the_game_last_opened_on_a_full_disk_becomes_the_current_one(game, folder):
    begin(game, 5)
    with full_disk():
        begin(game, 6)
        game.reopen(1)
    game.store.catch_up()
    assert totals(read_game(folder).timeline) == [5]


def test_an_export_has_the_moves_that_wait(game):
    begin(game, 3)
    with full_disk():
        roll(game, 8, 9)
    game.store.export(1)
    assert totals(read_record(game.store.exports / "game-1.jsonl").timeline) == [3, 8, 9]


@pytest.mark.parametrize("room", [0, 300])
def test_an_export_on_a_full_disk_is_refused_and_leaves_the_last_one(game, room):
    begin(game, 3)
    game.store.export(1)
    before = {file: file.read_bytes() for file in game.store.exports.iterdir()}
    roll(game, 8, 9)
    with full_disk(room), pytest.raises(UserError, match="free space"):
        game.store.export(1)
    assert {file: file.read_bytes() for file in game.store.exports.iterdir()} == before


def test_a_deletion_on_a_full_disk_is_refused_and_changes_nothing(game, folder):
    begin(game, 3)
    with full_disk():
        roll(game, 8)
        with pytest.raises(UserError, match=r"Game 1 is not deleted.*free space"):
            game.delete(1)
    assert game.number == 1
    game.close()
    assert stored(folder) == {1: [3, 8]}


def test_a_game_that_was_never_stored_can_be_deleted_on_a_full_disk(game, folder):
    begin(game, 3)
    with full_disk():
        roll(game, 4)
        begin(game, 8)
        game.delete(2)
        assert totals(game.timeline) == [3, 4]
    game.close()
    with closing(OpenGame(folder)) as again:
        begin(again, 9)
    assert stored(folder) == {1: [3, 4], 3: [9]}


@pytest.mark.parametrize("action", ["reopen", "export", "delete"])
@pytest.mark.parametrize("number", [0, 7, 2**70])
def test_a_missing_game_is_refused_with_a_reason(game, action, number):
    begin(game, 3)
    with pytest.raises(UserError, match=f"There is no game {number}"):
        getattr(game if action == "reopen" else game.store, action)(number)
    assert game.number == 1


def test_a_game_begun_while_the_folder_cannot_be_read_replaces_no_other(public_folder):
    played(public_folder, 1)
    with permitting(public_folder, 0o000):
        game = OpenGame(public_folder)
        begin(game, 9)
    game.close()
    assert stored(public_folder) == {1: [2], 2: [9]}


@pytest.fixture
def cut_short(folder):
    """Game 1 rolls 2 and 3, and then has a flip that cannot be applied. Game 2 is whole."""
    lines = played(folder, 2)
    played(folder, 1)
    more = ['{"event":"flip","seat":1}', lines[1]]
    with closing(Database(folder / FILE_NAME, writable=True)) as database:
        database.save({1: (Head(99, 5, summarise(restore(lines))), more)})
    with closing(OpenGame(folder)) as game:
        yield game


def test_a_game_that_is_cut_short_opens_at_its_last_good_move(cut_short):
    assert totals(cut_short.timeline) == [2, 3]
    assert cut_short.health.repairs == (Repair(None),)


def test_play_goes_on_in_a_copy_of_a_game_that_is_cut_short(cut_short, folder):
    timeline = cut_short.timeline
    roll(cut_short, 8)
    assert cut_short.timeline is timeline
    assert stored(folder)[3] == [2, 3, 8]
    assert len(read_game(folder, 1).lines) == 5


def test_only_a_move_makes_a_copy_of_a_game_that_is_cut_short(cut_short):
    for number in (2, 1, 2, 1):
        cut_short.reopen(number)
    assert list(cut_short.store.summaries()) == [2, 1]


def test_on_a_full_disk_a_copy_leaves_its_original_as_it_was(cut_short):
    with full_disk():
        cut_short.reopen(2)
        cut_short.reopen(1)
        roll(cut_short, 8)
        cut_short.reopen(1)
    assert totals(cut_short.timeline) == [2, 3]


@pytest.mark.parametrize("words", [["status"], ["export", "--csv"]])
def test_the_commands_say_that_a_game_is_cut_short(cut_short, command, words):
    assert "last good move" in command(*words).err


def test_a_build_on_the_farthest_corner_is_there_after_a_restart(command, folder):
    command("import", RELEASED / "far-hex.jsonl")
    with closing(OpenGame(folder)) as game:
        game.submit([e.Build(RED, "settlement", (99, 101, "N"))])
        roll(game, 8, 9)
        state = game.timeline.state
    with closing(OpenGame(folder)) as game:
        assert game.timeline.state == state


@pytest.mark.parametrize(
    ("event", "reason"),
    [
        (e.Rename(RED, "x" * 101, "red"), "at most 100 characters"),
        (e.Rename(RED, "\ud800", "red"), "cannot be saved"),
        (e.Roll(dice=(0, 7)), "from 1 to 6"),
        (e.Options("paired", "own_turn", 31), "3…30"),
    ],
)
def test_an_event_that_the_reader_would_refuse_is_not_played(game, event, reason):
    begin(game)
    with pytest.raises(UserError, match=reason):
        game.submit([e.Roll(total=8), event])
    assert len(game.timeline.events) == 1


def test_a_start_that_the_reader_would_refuse_leaves_the_open_game(game):
    begin(game)
    with pytest.raises(UserError, match="3…30"):
        game.begin([start(target=2)])
    assert game.number == 1


@pytest.mark.parametrize(("limit", "most"), [("MAX_EVENTS", 5), ("MAX_BYTES", 900)])
def test_a_game_stops_growing_while_its_record_can_still_be_read(game, monkeypatch, limit, most):
    monkeypatch.setattr(record, limit, most)
    begin(game)
    with pytest.raises(UserError, match="Start a new game"):
        roll(game, *[8] * 20)
    game.store.export(1)
    assert read_record(game.store.exports / "game-1.jsonl").timeline.events == game.timeline.events


def test_a_record_that_would_outgrow_the_limit_as_it_is_stored_is_refused(tmp_path, monkeypatch):
    text = record.encode(start()) + '\n{"event":"roll","total":8,"note":[' + "1e9," * 50 + "0]}"
    (tmp_path / "game").write_text(text)
    monkeypatch.setattr(record, "MAX_BYTES", len(text))
    with pytest.raises(UserError, match="line 2: As it is stored"):
        read_record(tmp_path / "game")


def test_a_record_nested_too_deeply_to_be_read_back_is_refused(tmp_path):
    note = "[" * 300 + "]" * 300
    (tmp_path / "game").write_text(record.encode(start()) + f'\n{{"event":"roll","total":8,"note":{note}}}')
    with pytest.raises(UserError, match="at most 200 deep"):
        read_record(tmp_path / "game")
