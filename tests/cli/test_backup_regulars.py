"""Regulars on two machines that pass backups to and fro."""

import json
import random
import zipfile
from contextlib import closing, suppress
from itertools import count

import pytest

from companion.errors import UserError
from companion.rules import events as e
from companion.store import regulars
from companion.store.errors import StorageError
from companion.store.games import StoredGames
from companion.store.totals import totals_of
from kivy_ui.__main__ import main
from scripts.trials.open_game import OpenGame
from scripts.trials.shelf_changes import some_change, start_with_regulars
from tests.store.support import RELEASED, listed, shelf_in
from tests.support import COLOURS

_GAMES = count()  # so that no two are the very same


class Machine:
    def __init__(self, folder):
        self.folder = folder

    def command(self, *words):
        return main([*map(str, words), "--data-dir", str(self.folder)])

    def play(self, *names):
        """The first one wins."""
        players = tuple(
            e.Seated(name=name, colour=colour)
            for name, colour in zip([*names, "", ""], COLOURS, strict=False)
        )
        with closing(OpenGame(self.folder)) as game:
            game.begin([e.Start(1, players, ("kaja",), left_out=next(_GAMES)), e.End(1)])

    def change(self, how, name, *rest):
        with closing(OpenGame(self.folder)) as game:
            game.store.change_shelf(lambda shelf: how(shelf, regulars.listed_as(shelf, name).id, *rest))

    def undo(self):
        last = regulars.last_changes(shelf_in(self.folder))[0]
        with closing(OpenGame(self.folder)) as game:
            game.store.change_shelf(lambda shelf: regulars.taken_back(shelf, last.id, last.history[-1]))

    def send_to(self, other):
        file = self.folder.with_suffix(".zip")
        assert self.command("backup", file) == 0
        assert other.command("restore", file) == 0
        return file

    @property
    def known(self):
        return {name: (games, wins) for name, _colour, games, wins in listed(self.folder)}


@pytest.fixture
def home(tmp_path):
    return Machine(tmp_path / "home")


@pytest.fixture
def club(tmp_path):
    return Machine(tmp_path / "club")


def test_the_same_name_on_two_machines_is_one_regular_whose_rename_then_travels(home, club):
    home.play("Jan", "Eva")
    club.play("Tom")
    club.play("Tom", "JAN")
    home.send_to(club)
    assert club.known["JAN"] == (2, 1)
    home.change(regulars.renamed, "Jan", "Honza")
    home.play("Jan")
    home.send_to(club)
    club.send_to(home)
    assert home.known == club.known == {"Honza": (2, 1), "Jan": (1, 1), "Eva": (1, 0), "Tom": (2, 2)}


@pytest.mark.parametrize(
    "change", [(regulars.renamed, "Ewa", "Evka"), (regulars.renamed, "Ewa", "Eva"), (regulars.removed, "Ewa")]
)
def test_a_change_travels_and_so_does_taking_it_back_and_an_old_backup_undoes_neither(home, club, change):
    home.play("Eva")
    home.play("Ewa")
    home.send_to(club)
    before = home.known
    home.change(*change)
    after = home.known
    club.send_to(home)
    home.send_to(club)
    assert home.known == club.known == after != before
    club.undo()
    home.send_to(club)
    club.send_to(home)
    assert home.known == club.known == before


def test_two_who_are_merged_in_opposite_ways_become_one(home, club):
    home.play("Eva")
    home.play("Ewa")
    home.send_to(club)
    home.change(regulars.renamed, "Ewa", "Eva")
    club.change(regulars.renamed, "Eva", "Ewa")
    home.send_to(club)
    assert list(club.known.values()) == [(2, 2)]


def test_a_rename_to_the_name_of_an_opponent_here_keeps_the_two_apart(home, club):
    home.play("Eva")
    home.send_to(club)
    club.play("Eva", "Mia")
    home.change(regulars.renamed, "Eva", "Mia")
    home.send_to(club)
    assert club.known == {"Mia": (2, 2), "Mia (2)": (1, 0)}


@pytest.mark.parametrize("order", ["12", "21", "1212"])
def test_released_backups_from_before_and_after_a_rename_give_one_regular(home, order):
    for number in order:
        assert home.command("restore", RELEASED / f"renamed-{number}.zip") == 0
    assert {name: games for name, (games, _wins) in home.known.items()} == {"Evelyn": 3, "Bob": 3, "Cyril": 3}


def test_a_released_backup_gives_its_regulars_and_a_new_one_keeps_what_that_release_reads(home, club):
    home.command("restore", RELEASED / "backup-1.zip")
    released = json.loads((RELEASED / "shelf-1.json").read_text())["regulars"]
    assert [list(regular) for regular in listed(home.folder)] == released
    with zipfile.ZipFile(home.send_to(club)) as archive:
        by_name = json.loads(archive.read("regulars.json"))
    assert [list(regular.values()) for regular in by_name["regulars"]] == released
    assert by_name["renamed"] == {
        "1": {"honza": "Jan"},
        "2": {"ewa": "Eva"},
        "3": {"ota": "", "honza": "Jan"},
    }


def test_a_restore_whose_games_cannot_be_written_leaves_no_regulars_behind(home, club, monkeypatch):
    def fail(*_args):
        raise StorageError("unwritable", club.folder)

    home.play("Eva")
    home.command("backup", home.folder / "all.zip")
    monkeypatch.setattr(StoredGames, "save_at_once", fail)
    assert club.command("restore", home.folder / "all.zip") == 1
    assert club.known == {}


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.slow
def test_whatever_two_machines_do_no_name_is_doubled_and_a_second_restore_changes_nothing(home, club, seed):
    chance = random.Random(seed)
    for _evening in range(6):
        machine, other = chance.sample([home, club], 2)
        with closing(OpenGame(machine.folder)) as game:
            game.begin([start_with_regulars(chance), e.End(1)])
            for _change in range(3):
                with suppress(UserError):
                    game.store.change_shelf(lambda shelf: some_change(shelf, chance))
                games = game.store.summaries()
                assert game.store.totals() == totals_of(game.store.shelf, games)
        machine.send_to(other)
        once = listed(other.folder)
        machine.send_to(other)
        assert listed(other.folder) == once
        assert len(once) == len(other.known)
