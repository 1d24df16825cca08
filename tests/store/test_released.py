"""Data folders that the first release left behind. tests/data/released says how they were made."""

import shutil
from contextlib import closing

import pytest

from companion.store.database import FILE_NAME
from companion.store.reading import inspect
from companion.store.two_copies import GAMES_IN_A_SLICE
from scripts.trials.open_game import OpenGame
from tests.store.support import FRAME, RELEASED, WAL, begin, execute, flip, repairs_on_start, stored, totals

GAMES = {1: [3, 4, 5, 8, 9, 10], 2: [6]}


def unpack(name, folder):
    shutil.unpack_archive(RELEASED / f"{name}.zip", folder)


@pytest.fixture(params=["closed", "killed"])
def released(request, folder):
    unpack(request.param, folder)
    return folder


def test_the_commands_read_it_whole(released):
    assert stored(released) == GAMES
    assert inspect(released) is None


def test_it_opens_whole_and_quietly(released):
    assert repairs_on_start(released) == ()
    with closing(OpenGame(released)) as game:
        assert totals(game.timeline) == GAMES[1]


def test_the_number_of_its_deleted_game_is_not_used_again(released):
    with closing(OpenGame(released)) as game:
        begin(game)
        assert game.number == 4


def test_it_gets_its_second_copy_when_it_is_first_opened(released):
    OpenGame(released).close()
    (released / FILE_NAME).unlink()
    assert stored(released) == GAMES


def test_its_summaries_get_their_checksum_when_it_is_first_opened(released):
    OpenGame(released).close()
    execute(released, "UPDATE games SET opened = 99 WHERE id = 2")
    assert "damaged" in inspect(released)


@pytest.mark.parametrize("at", [5, 20, *(32 + frame * FRAME + 1000 for frame in (0, 9, 20, 26, 31))])
def test_a_bit_flipped_in_its_write_ahead_file_loses_nothing_and_brings_nothing_back(folder, at):
    unpack("killed", folder)
    flip(folder / WAL, at)
    assert len(repairs_on_start(folder)) == 1
    assert stored(folder) == GAMES


def test_the_loss_of_its_write_ahead_file_gets_a_notice(folder):
    unpack("killed", folder)
    (folder / WAL).unlink()
    assert len(repairs_on_start(folder)) == 1


def test_its_build_on_the_farthest_corner_no_longer_cuts_the_game_short(folder):
    unpack("far-corner", folder)
    with closing(OpenGame(folder)) as game:
        assert totals(game.timeline) == [5, 8, 9]
        assert game.health.repairs == ()


def test_a_large_folder_is_copied_a_slice_at_a_time(folder):
    with closing(OpenGame(folder)) as game:
        for _game in range(2 * GAMES_IN_A_SLICE):
            begin(game)
    shutil.rmtree(folder / "second-copy")
    with closing(OpenGame(folder)) as game:
        game.store.catch_up()
        assert len(list(folder.glob("second-copy/game-*"))) == GAMES_IN_A_SLICE
        game.store.catch_up()
        assert game.store.seconds_to_catch_up() is None
