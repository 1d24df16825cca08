"""One damaged file loses nothing, two lose no more than they must, and the table is told."""

import shutil
from contextlib import closing

import pytest

from companion.doctor.files import check_storage
from companion.doctor.host import this_host
from companion.i18n import LANGUAGES, use_language
from companion.store import reading as commands
from companion.store.database import FILE_NAME
from companion.store.files import files_set_aside
from companion.store.health import Repair, tell_repair
from companion.store.reading import inspect, read_game
from scripts.trials import damage_trial
from scripts.trials.open_game import OpenGame
from tests.store.support import (
    CATALOGUE,
    FRAME,
    RELEASED,
    WAL,
    begin,
    execute,
    flip,
    full_disk,
    played,
    pull_the_plug,
    repairs_on_start,
    roll,
    stored,
    totals,
)
from tests.support import GAMES

pytestmark = pytest.mark.slow

EVENING = {1: [3, 4, 5, 8], 2: [6, 12]}
FILES = [FILE_NAME, WAL, CATALOGUE, "second-copy/game-1", "second-copy/game-2"]


@pytest.fixture
def evening(game, folder):
    """Game 3 was deleted, game 1 is current, and the plug was pulled."""
    begin(game, 3, 4, 5)
    begin(game, 6, 12)
    begin(game, 11)
    game.settle()
    game.delete(3)
    game.reopen(1)
    roll(game, 8)
    game.settle()
    pull_the_plug(game, folder)
    return folder


def spoil(file, how):
    data = file.read_bytes()
    if how == "gone":
        file.unlink()
    else:
        file.write_bytes({"emptied": b"", "cut": data[:60], "zeroed": bytes(512) + data[512:]}[how])


@pytest.mark.parametrize("how", ["gone", "emptied", "cut", "zeroed"])
@pytest.mark.parametrize("name", FILES)
def test_one_damaged_file_is_mended_with_nothing_lost(evening, name, how):
    before = damage_trial.games_in(evening)
    spoil(evening / name, how)
    assert list(damage_trial.faults(evening, evening / name, True, before, 3)) == []


@pytest.mark.parametrize("how", ["gone", "zeroed"])
def test_the_index_file_holds_nothing_that_could_be_lost(evening, how):
    spoil(evening / f"{FILE_NAME}-shm", how)
    assert repairs_on_start(evening) == ()
    assert stored(evening) == EVENING


def test_random_damages_lose_no_move(capsys):
    damage_trial.main(30)
    assert capsys.readouterr().out.endswith("no move lost\n")


@pytest.mark.parametrize("copied", [True, False])
@pytest.mark.parametrize("frame", [0, 14, 50])
def test_a_bit_flipped_in_the_write_ahead_file_loses_none_of_30_rolls(game, folder, frame, copied):
    begin(game, *[8] * 30)
    if copied:
        game.settle()
    pull_the_plug(game, folder)
    damaged = flip(folder / WAL, 32 + frame * FRAME + 2000)
    with closing(OpenGame(folder)) as again:
        assert totals(again.timeline) == [8] * 30
        assert again.health.repairs[0].set_aside == f"{FILE_NAME}.damaged-1"
    assert (folder / f"{FILE_NAME}.damaged-1-wal").read_bytes() == damaged


@pytest.mark.parametrize("torn", [b"", b'@1/6/90/0123abcd{"event":"ro', bytes(200)])
def test_a_trailing_or_torn_second_copy_raises_no_alarm(evening, torn):
    game = OpenGame(evening)
    roll(game, 9)
    begin(game, 10)
    pull_the_plug(game, evening)
    with (evening / "second-copy/game-1").open("ab") as copy:
        copy.write(torn)
    assert inspect(evening) is None
    assert repairs_on_start(evening) == ()
    (evening / FILE_NAME).unlink()
    assert stored(evening) == {1: [3, 4, 5, 8, 9], 2: [6, 12], 4: [10]}


def test_a_torn_last_commit_raises_no_alarm(game, folder):
    begin(game, 3)
    game.settle()
    roll(game, 4)
    pull_the_plug(game, folder)
    flip(folder / WAL, -FRAME + 100)
    assert repairs_on_start(folder) == ()


def test_a_deletion_cut_off_by_the_plug_is_finished_quietly(game, folder):
    begin(game, 3)
    begin(game, 4)
    game.settle()
    log, copy = (folder / WAL).read_bytes(), (folder / "second-copy/game-2").read_bytes()
    game.delete(2)
    pull_the_plug(game, folder)
    (folder / WAL).write_bytes(log)
    (folder / "second-copy/game-2").write_bytes(copy)
    assert repairs_on_start(folder) == ()
    assert execute(folder, "SELECT id FROM games") == [(1,)]
    assert not (folder / "second-copy/game-2").exists()


@pytest.mark.parametrize("column", ["opened = 99", "summary = replace(summary, 'red', 'green')"])
def test_a_changed_fact_about_a_game_is_damage(evening, column):
    before = damage_trial.games_in(evening)
    execute(evening, f"UPDATE games SET {column} WHERE id = 2")
    assert len(repairs_on_start(evening)) == 1
    assert damage_trial.games_in(evening) == before


@pytest.mark.parametrize(("byte", "bit"), [(63, 0), (63, 1), (61, 4), (60, 7), (18, 0)])
def test_a_bit_flipped_in_a_version_field_is_damage(folder, byte, bit):
    played(folder, 2)
    flip(folder / FILE_NAME, byte, bit)
    assert repairs_on_start(folder) == (Repair(f"{FILE_NAME}.damaged-1", 0),)


def test_an_emptied_database_with_no_second_copy_gets_a_notice(folder):
    (folder / FILE_NAME).touch()
    assert "check that the game is up to date" in tell_repair(*repairs_on_start(folder))


def test_a_second_damaged_file_does_not_replace_the_first(folder):
    for junk in (b"first" * 100, b"second" * 100):
        (folder / FILE_NAME).write_bytes(junk)
        OpenGame(folder).close()
    assert [file.read_bytes()[:5] for file in files_set_aside(folder)] == [b"first", b"secon"]


def test_two_hurt_copies_make_up_for_each_other(folder):
    lines = played(folder, 20)
    flip(folder / FILE_NAME, lines[3].encode())
    flip(folder / "second-copy/game-1", lines[8].encode())
    assert repairs_on_start(folder)[0].missing == 0
    assert read_game(folder).lines == lines


@pytest.fixture
def both_hurt(folder):
    """Of ten rolls, neither copy has the seventh."""
    lines = played(folder, 10)
    for name in (FILE_NAME, "second-copy/game-1"):
        file = folder / name
        file.write_bytes(file.read_bytes().replace(b'"total":8', b'"total":9'))
    return lines


def test_when_both_copies_are_hurt_the_table_is_told_how_much_is_missing(both_hurt, folder):
    assert "4 moves could not be recovered" in tell_repair(*repairs_on_start(folder))
    assert read_game(folder).lines == both_hurt[:7]
    assert (folder / "second-copy/game-1.damaged-1").exists()


@pytest.mark.parametrize("name", ["status", "games", "export"])
def test_no_command_shortens_a_game_in_silence(both_hurt, command, name):
    assert "4 moves could not be recovered" in command(name).err


def test_games_salvages_a_database_with_a_zeroed_sector(folder, command):
    shutil.copy(RELEASED / "zeroed-sector.sqlite3", folder / FILE_NAME)
    out, err = command("games")
    assert out.count("60 rolls") == 3
    assert "*   3" in out
    assert "is damaged" in err
    assert (folder / FILE_NAME).read_bytes() == (RELEASED / "zeroed-sector.sqlite3").read_bytes()


def test_a_database_from_another_folder_is_not_spliced_into_these_games(folder):
    played(folder, 2)
    shutil.copy(RELEASED / "zeroed-sector.sqlite3", folder / FILE_NAME)
    repairs_on_start(folder)
    assert {number: len(rolls) for number, rolls in stored(folder).items()} == {1: 2, 2: 60, 3: 60, 4: 60}


def test_games_that_the_table_deletes_during_a_command_are_not_taken_for_damage(game, folder, monkeypatch):
    for total in (3, 4, 5):
        begin(game, total)
    game.settle()
    doomed, compare = [3, 2], commands.compare

    def survey_after_a_deletion(*arguments):
        if doomed:
            game.delete(doomed.pop())
        return compare(*arguments)

    monkeypatch.setattr(commands, "compare", survey_after_a_deletion)
    assert inspect(folder) is None


def test_import_mends_first(evening, command):
    spoil(evening / FILE_NAME, "emptied")
    out, err = command("import", GAMES / "sun-and-moon.jsonl")
    assert "Stored as game 4" in out
    assert f"kept as {FILE_NAME}.damaged-1" in err
    assert stored(evening).items() > EVENING.items()


def test_an_imported_game_has_its_second_copy_at_once(folder, command):
    command("import", GAMES / "sun-and-moon.jsonl")
    before = command("export").out
    (folder / FILE_NAME).unlink()
    assert command("export").out == before


@pytest.mark.parametrize("name", [FILE_NAME, "second-copy/game-2"])
def test_doctor_reports_damage_before_the_mend_and_notes_it_after(evening, name):
    spoil(evening / name, "gone")
    assert [finding.level for finding in check_storage(this_host(), evening)] == ["fault"]
    repairs_on_start(evening)
    _saved, note = check_storage(this_host(), evening)
    assert note.level == "note"
    assert f"{name}.damaged-1" in note.text


def test_with_no_room_to_mend_play_goes_on_from_the_salvage(evening):
    damaged = flip(evening / WAL, 32 + 2000)
    with full_disk():
        game = OpenGame(evening)
        roll(game, 9)
        game.reopen(2)
        assert game.health.unsaved == "damaged"
    game.settle()
    game.store.catch_up()
    game.close()
    assert stored(evening) == {1: [3, 4, 5, 8, 9], 2: [6, 12]}
    assert (evening / f"{FILE_NAME}.damaged-1-wal").read_bytes() == damaged


def test_damage_in_an_old_game_is_found_while_play_goes_on(folder):
    old = played(folder, 10)
    played(folder, 1)
    damaged = flip(folder / FILE_NAME, old[7].encode())
    with closing(OpenGame(folder)) as game:
        timeline = game.timeline
        roll(game, 9)
        game.settle()
        roll(game, 10)
        assert game.timeline is timeline
    assert stored(folder) == {1: list(range(2, 12)), 2: [2, 9, 10]}
    assert (folder / f"{FILE_NAME}.damaged-1").read_bytes() == damaged


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("missing", [None, 0, 12345])
def test_a_notice_fits_the_screen(language, missing):
    use_language(language)
    assert len(tell_repair(Repair(f"{FILE_NAME}.damaged-10", missing))) <= 230
