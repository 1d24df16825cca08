"""Regulars and maps outlive damage to any one file, and the move from shelf format 1."""

import json
import os
import random
import shutil
from contextlib import closing
from itertools import count
from pathlib import Path

import msgspec
import pytest

from companion.rules import events as e
from companion.store.errors import StorageError
from companion.store.maps import with_map
from companion.store.reading import inspect, read_summaries
from companion.store.seats import with_names_of_today
from companion.store.shelf import SavedMap, Shelf
from companion.store.shelf_file import find_shelf
from scripts.trials.open_game import OpenGame
from tests.store.support import RELEASED, flip, listed, permitting, repairs_on_start, shelf_in
from tests.support import ISLE, full_disk, start

SAVED = SavedMap("Isle", ISLE.hexes)
FILES = ["shelf", "second-copy/shelf"]
AS_RELEASED = json.loads((RELEASED / "shelf-1.json").read_text())


def save_map(folder, saved):
    with closing(OpenGame(folder)) as game:
        game.store.change_shelf(lambda shelf: with_map(shelf, saved))


@pytest.fixture
def shelved(folder):
    save_map(folder, SAVED)
    return folder


@pytest.mark.parametrize("name", FILES)
def test_any_damage_to_one_copy_is_mended_and_told_once(shelved, name):
    chance, file = random.Random(1), shelved / name
    for _harm in range(10):
        data = bytearray(file.read_bytes())
        place = chance.randrange(len(data))
        data[place] ^= 1 << chance.randrange(8)
        file.write_bytes(chance.choice([data, data[:place], bytes(len(data))]))
        assert [repair.missing for repair in repairs_on_start(shelved)] == [0]
        assert shelf_in(shelved).maps == (SAVED,)
        assert repairs_on_start(shelved) == ()


@pytest.mark.parametrize("name", FILES)
def test_a_copy_that_is_gone_comes_back(shelved, name):
    (shelved / name).unlink()
    repairs_on_start(shelved)
    assert find_shelf(shelved).is_whole
    assert shelf_in(shelved).maps == (SAVED,)


def test_damage_to_both_is_told_and_the_files_are_kept(shelved):
    for name in FILES:
        (shelved / name).write_text("rubbish")
    assert [repair.missing for repair in repairs_on_start(shelved)] == [None]
    assert (shelved / "shelf.damaged-1").read_text() == "rubbish"


def test_a_full_disk_refuses_a_change_and_loses_nothing(shelved):
    with closing(OpenGame(shelved)) as game:
        with full_disk(), pytest.raises(StorageError):
            game.store.change_shelf(lambda shelf: with_map(shelf, SavedMap("Other", ISLE.hexes[:1])))
        assert game.store.shelf.maps == (SAVED,)
    assert shelf_in(shelved).maps == (SAVED,)


def test_a_newer_versions_shelf_is_left_untouched(shelved, monkeypatch):
    monkeypatch.setattr("companion.store.shelf_file.VERSION", 1)
    before = [(shelved / name).read_bytes() for name in FILES]
    with closing(OpenGame(shelved)) as game:
        game.begin([e.Start(1, (e.Seated(name="Eva", colour="green"), *start(3).players), ("kaja",))])
        with pytest.raises(StorageError, match="newer version"):
            game.store.change_shelf(lambda shelf: with_map(shelf, SAVED))
    assert [(shelved / name).read_bytes() for name in FILES] == before


@pytest.fixture(params=["closed", "killed"])
def format_1(request, folder):
    shutil.unpack_archive(RELEASED / f"shelf-1-{request.param}.zip", folder)
    return folder


def as_shown(folder):
    """In the form in which the release that wrote the folder gave it."""
    shelf, games = shelf_in(folder), read_summaries(folder)[0]
    players = {
        number: [player.name for player in with_names_of_today(shelf, number, game).players]
        for number, game in games.items()
    }
    shown = {"regulars": listed(folder), "players": players, "maps": shelf.maps, "sketch": shelf.sketch}
    return json.loads(msgspec.json.encode(shown))


def test_a_folder_of_format_1_reads_the_same_before_and_after_it_is_migrated(format_1):
    assert as_shown(format_1) == AS_RELEASED
    assert repairs_on_start(format_1) == ()
    assert isinstance(find_shelf(format_1).shelf, Shelf)
    assert as_shown(format_1) == AS_RELEASED


@pytest.mark.parametrize("how", ["flipped", "gone"])
@pytest.mark.parametrize("name", [*FILES, "games.sqlite3", "second-copy/catalogue", "second-copy/game-2"])
def test_a_damaged_folder_of_format_1_is_mended_and_migrated(format_1, name, how):
    if how == "gone":
        (format_1 / name).unlink()
    else:
        flip(format_1 / name, 18)
    assert all(repair.missing == 0 for repair in repairs_on_start(format_1))
    assert (as_shown(format_1), inspect(format_1)) == (AS_RELEASED, None)


def test_a_full_disk_puts_the_migration_off(format_1):
    with full_disk():
        game = OpenGame(format_1)
        game.store.summaries()
        assert [list(regular[1:]) for regular in game.store.totals().regulars] == AS_RELEASED["regulars"]
        game.store.catch_up()
    assert as_shown(format_1) == AS_RELEASED
    game.store.catch_up()
    game.close()
    assert isinstance(find_shelf(format_1).shelf, Shelf)
    assert as_shown(format_1) == AS_RELEASED


def test_no_migration_is_written_while_the_games_cannot_be_read(public_folder):
    shutil.unpack_archive(RELEASED / "shelf-1-closed.zip", public_folder)
    with permitting(public_folder, 0o777, locked=public_folder / "games.sqlite3"):
        game = OpenGame(public_folder)
        game.store.catch_up()
    game.store.catch_up()
    game.close()
    assert as_shown(public_folder) == AS_RELEASED


def killed_at_write(folder, last):
    """Open and close the folder in a child that dies at its nth sync or rename. False if it got through."""
    if not (child := os.fork()):
        writes = count(1)

        def or_die(work):
            return lambda *args: os._exit(9) if next(writes) == last else work(*args)

        try:
            os.fsync, Path.replace = or_die(os.fsync), or_die(Path.replace)
            repairs_on_start(folder)
        finally:
            os._exit(0)
    return os.waitpid(child, 0)[1] != 0


@pytest.mark.slow
def test_a_kill_at_any_write_of_the_migration_loses_nothing(format_1, tmp_path):
    for last in count(1):
        folder = shutil.copytree(format_1, tmp_path / str(last))
        if not killed_at_write(folder, last):
            break
        assert as_shown(folder) == AS_RELEASED
        assert repairs_on_start(folder) == ()
        assert as_shown(folder) == AS_RELEASED
    assert last > 6
