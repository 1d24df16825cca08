"""`backup` and `restore`, and `import` of a game that is already stored."""

import json
import time
import zipfile
from contextlib import closing
from datetime import date
from functools import reduce

import pytest

from companion.rules import events as e
from companion.rules.summary import each_once
from companion.settings import settings_in
from companion.store.backup.reading import read_backup
from companion.store.health import tell_unsaved
from companion.store.maps import with_map
from companion.store.reading import read_all, read_summaries
from companion.store.regulars import listed_as, renamed
from companion.store.shelf import MOST_MAPS, SavedMap
from kivy_ui.__main__ import main
from scripts.trials.open_game import OpenGame
from tests.store.support import listed, shelf_in
from tests.support import GAMES, ISLE, start

SAVED = SavedMap("../Isle", ISLE.hexes)
SETTINGS = 'screen.theme = "light"\nsound.volume = 20\nserial.baud = 115200\ngpio.buzzer = 4\n'


def command(folder, *words):
    return main([*map(str, words), "--data-dir", str(folder)])


def games(folder):
    return list(read_all(folder)[1].values())


def play_on(folder, number, total):
    with closing(OpenGame(folder)) as game:
        game.reopen(number)
        game.submit([e.Roll(total=total)])


@pytest.fixture
def home(tmp_path):
    folder = tmp_path / "home"
    with closing(OpenGame(folder)) as game:
        players = (e.Seated(name="Eva", colour="red"), *start(3).players[1:])
        for offer in ("kaja", "ryan"):
            game.begin([e.Start(1, players, (offer,)), e.Roll(total=8), e.End(1)])
        game.reopen(1)
        game.store.change_shelf(
            lambda shelf: with_map(renamed(shelf, listed_as(shelf, "Eva").id, "Evka"), SAVED)
        )
        (folder / "settings.toml").write_text(SETTINGS)
        assert command(folder, "backup", tmp_path / "backup.zip") == 0  # while the table is open
    return folder


@pytest.fixture
def backup(home):
    return home.with_name("backup.zip")


@pytest.fixture
def other(tmp_path):
    return tmp_path / "other"


def test_each_game_is_a_record_that_replays(backup, tmp_path):
    with zipfile.ZipFile(backup) as archive:
        assert command(tmp_path, "replay", archive.extract("games/game-2.jsonl", tmp_path)) == 0
        assert json.loads(archive.read("regulars.json"))["regulars"][0]["name"] == "Evka"


def test_a_restore_brings_everything_and_a_second_doubles_nothing(home, backup, other):
    for _time in range(2):
        assert command(other, "restore", backup) == 0
        current, shelf = read_summaries(other)[1], shelf_in(other)
        assert games(other) == games(home)
        assert current == 1
        assert shelf.maps == (SAVED,)
        assert listed(other) == [("Evka", "red", 2, 2)]


def test_it_overwrites_nothing_and_the_current_game_stays_current(backup, other):
    command(other, "import", GAMES / "paired-six.jsonl")
    (other / "settings.toml").write_text("sound.volume = 90 # loud\nserial.baud = 300\n")
    with closing(OpenGame(other)) as game:
        game.store.change_shelf(lambda shelf: with_map(shelf, SavedMap(SAVED.name, ISLE.hexes[:1])))
    for _time in range(2):
        command(other, "restore", backup)
        summaries, current = read_summaries(other)
        shelf = shelf_in(other)
        assert (len(summaries), current) == (3, 1)
        assert [saved.name for saved in shelf.maps] == ["../Isle (2)", "../Isle"]
        assert ("Evka", "red", 2, 2) in listed(other)
    assert settings_in(other / "settings.toml") == {
        "sound.volume": 90,
        "serial.baud": 300,
        "screen.theme": "light",
    }


def test_the_hardwares_settings_come_only_when_asked_for_and_then_whole(backup, other):
    other.mkdir()
    (other / "settings.toml").write_text("gpio.buttons.undo = 4\nserial.baud = 300\n")
    assert command(other, "restore", backup, "--hardware") == 0
    assert settings_in(other / "settings.toml") == settings_in(backup.with_name("home") / "settings.toml")


def test_a_game_that_has_grown_on_either_side_stays_one_game(home, backup, other):
    command(other, "restore", backup)
    play_on(home, 2, 5)
    grown = games(home)
    command(home, "restore", backup)
    assert games(home) == grown
    command(home, "backup", backup)
    command(other, "restore", backup)
    assert games(other) == grown


def test_a_game_that_went_two_ways_is_kept_as_two(home, backup, other):
    command(other, "restore", backup)
    play_on(home, 2, 5)
    play_on(other, 2, 6)
    command(home, "backup", backup)
    for _time in range(2):
        command(other, "restore", backup)
        assert len(games(other)) == 3


def rewritten(backup, name, change):
    with zipfile.ZipFile(backup) as archive:
        files = {entry: archive.read(entry) for entry in archive.namelist()}
    files[name] = change(files.get(name))
    with zipfile.ZipFile(backup, "w", zipfile.ZIP_DEFLATED) as archive:
        for entry, data in files.items():
            if data is not None:
                archive.writestr(entry, data)


@pytest.mark.parametrize(
    ("name", "change", "cause"),
    [
        ("backup.json", lambda data: None, "not a backup"),
        ("backup.json", lambda data: data.replace(b'"version": 1', b'"version": 2'), "newer version"),
        ("games/game-2.jsonl", lambda data: None, "game-2.jsonl is missing"),
        ("games/game-2.jsonl", lambda data: data + b'{"event":"roll","total":13}', "line 4"),
        ("games/game-2.jsonl", lambda data: bytes(10_000_001), "too large"),
        ("seats.json", lambda data: data.replace(b'"id":"', b'"id":"x'), "damaged"),
        ("maps.json", lambda data: data.replace(b"forest", b"swamp"), "maps.json"),
    ],
)
def test_a_foreign_file_names_the_cause_and_changes_nothing(backup, other, capsys, name, change, cause):
    rewritten(backup, name, change)
    assert command(other, "restore", backup) == 1
    assert cause in capsys.readouterr().err
    assert not other.exists()


@pytest.mark.slow
def test_a_file_that_is_cut_or_damaged_anywhere_is_refused_or_whole(home, backup, other, capsys):
    whole = backup.read_bytes()
    for place in range(0, len(whole), 7):
        backup.write_bytes(whole[:place])
        assert command(other, "restore", backup) == 1
        assert not other.exists()
    before = games(home)
    for place in range(0, len(whole), 23):
        backup.write_bytes(whole[:place] + bytes([whole[place] ^ 0xFF]) + whole[place + 1 :])
        assert command(home, "restore", backup) in (0, 1)
    assert games(home) == before
    assert "cut off or damaged" in capsys.readouterr().err


def test_no_name_in_the_zip_becomes_a_path(backup, other, tmp_path):
    rewritten(backup, "../escaped", lambda data: b"x")
    assert command(other, "restore", backup) == 0
    assert list(tmp_path.rglob("*escaped*")) == []


def refuses_to_replace(folder, file):
    before = file.read_bytes()
    return command(folder, "backup", file) == 1 and file.read_bytes() == before


def delete(folder, number):
    with closing(OpenGame(folder)) as game:
        game.delete(number)


def test_a_backup_never_replaces_a_file_that_is_no_backup(home):
    with zipfile.ZipFile(home / "scores.xlsx", "w") as sheet:
        sheet.writestr("xl/workbook.xml", "<workbook/>")
    assert refuses_to_replace(home, home / "games.sqlite3")
    assert refuses_to_replace(home, home / "scores.xlsx")


def test_a_backup_never_replaces_games_or_moves_that_this_folder_never_had(home, backup, other, capsys):
    assert refuses_to_replace(other, backup)
    assert f"that {other} never had" in capsys.readouterr().err
    command(other, "import", GAMES / "paired-six.jsonl")
    assert refuses_to_replace(other, backup)
    command(other, "restore", backup)
    play_on(home, 2, 5)
    assert command(home, "backup", backup) == 0
    assert refuses_to_replace(other, backup)
    command(other, "restore", backup)
    assert command(other, "backup", backup) == 0


def test_a_number_that_was_deleted_here_does_not_excuse_another_machines_game(home, backup, other, tmp_path):
    command(other, "import", GAMES / "paired-six.jsonl")
    with zipfile.ZipFile(backup) as archive:
        command(other, "import", GAMES / "sun-and-moon.jsonl")
        command(other, "import", archive.extract("games/game-2.jsonl", tmp_path))
    delete(other, 1)
    assert refuses_to_replace(other, backup)


def test_nor_does_it_if_every_game_here_was_deleted(home, backup, other):
    for name in ("paired-six", "sun-and-moon"):
        command(other, "import", GAMES / f"{name}.jsonl")
    delete(other, 1)
    delete(other, 2)
    assert refuses_to_replace(other, backup)


def test_a_nightly_backup_to_one_name_goes_on_after_each_deletion(home, backup):
    for number, left in ((1, [2]), (2, [])):
        delete(home, number)
        assert command(home, "backup", backup) == 0
        assert list(read_backup(backup).games) == left


@pytest.mark.parametrize("name", [lambda name: f"My backup/{name}", lambda name: name.replace("/", "\\")])
def test_a_backup_that_was_unpacked_and_zipped_again_is_restored(home, backup, other, name):
    with zipfile.ZipFile(backup) as archive, zipfile.ZipFile(home / "again.zip", "w") as again:
        again.writestr("__MACOSX/My backup/._backup.json", b"")
        for entry in archive.namelist():
            again.writestr(name(entry), archive.read(entry))
    assert command(other, "restore", home / "again.zip") == 0
    assert games(other) == games(home)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ("# Přemysl\nserial.baud = 300".encode("cp1250"), "UTF-8"),
        (b"[gpio\nbuzzer = 5", "TOML"),
        (b"serial.baud = 'x'", "baud"),
    ],
)
def test_settings_that_cannot_be_read_never_replace_the_hardwares(
    home, backup, other, capsys, settings, cause
):
    rewritten(backup, "settings.toml", lambda data: settings)
    other.mkdir()
    (other / "settings.toml").write_text(SETTINGS)
    for flags, status in ((["--hardware"], 1), ([], 0)):
        assert command(other, "restore", backup, *flags) == status
        assert cause in capsys.readouterr().err
        assert ((other / "settings.toml").read_text(), games(other)) == (SETTINGS, games(home))


def save_maps(folder, *maps):
    with closing(OpenGame(folder)) as game:
        game.store.change_shelf(lambda shelf: reduce(with_map, maps, shelf))


def test_backups_that_pass_to_and_fro_add_no_copies_of_maps(home, other, tmp_path):
    save_maps(other, SavedMap(SAVED.name, ISLE.hexes[:1]))
    for trip, (sender, receiver) in enumerate([(home, other), (other, home)] * 3):
        assert command(sender, "backup", tmp_path / f"{trip}.zip") == 0
        assert command(receiver, "restore", tmp_path / f"{trip}.zip") == 0
    assert [len(shelf_in(folder).maps) for folder in (home, other)] == [2, 2]


def test_too_many_maps_do_not_keep_the_games_out(home, backup, other, capsys):
    save_maps(other, *(SavedMap(f"Map {count}", ISLE.hexes[:1]) for count in range(MOST_MAPS)))
    assert command(other, "restore", backup) == 0
    assert "Maps left out: 1" in capsys.readouterr().err
    assert games(other) == games(home)


def test_a_restore_warns_if_the_second_copy_cannot_be_written(backup, other, capsys):
    other.mkdir()
    (other / "second-copy").touch()
    command(other, "restore", backup)
    assert tell_unsaved("uncopied") in capsys.readouterr().err


def test_a_game_has_the_date_of_the_place_where_it_is_played(other, monkeypatch):
    dates = []
    with monkeypatch.context() as patch, closing(OpenGame(other)) as game:
        for zone in ("WEST+12", "EAST-14"):
            patch.setenv("TZ", zone)
            time.tzset()
            game.begin([start(3)])
            dates.append((game.store.summaries()[game.number].began, date.today().isoformat()))
    time.tzset()
    assert [began for began, _today in dates] == [today for _began, today in dates]
    assert dates[0] != dates[1]


def test_a_game_that_is_imported_again_after_its_earlier_stage_is_not_doubled(home, other, tmp_path):
    lines = games(home)[0]
    for count in (len(lines), 2, len(lines)):
        (tmp_path / "game.jsonl").write_text("\n".join(lines[:count]))
        command(other, "import", tmp_path / "game.jsonl")
    assert [len(game) for game in games(other)] == [len(lines), 2]
    with closing(OpenGame(other)) as game:
        game.reopen(2)
    command(other, "backup", tmp_path / "both.zip")
    command(tmp_path / "third", "restore", tmp_path / "both.zip")
    assert listed(other) == listed(tmp_path / "third") == [("Eva", "red", 1, 1)]


def test_a_game_that_is_imported_twice_is_stored_once_and_is_current_again(other):
    for name in ("paired-six", "sun-and-moon", "paired-six"):
        command(other, "import", GAMES / f"{name}.jsonl")
    summaries, current = read_summaries(other)
    assert (list(summaries), current) == ([2, 1], 1)


def test_an_earlier_stage_of_a_stored_game_is_counted_once(other, tmp_path):
    lines = (GAMES / "board-1.jsonl").read_text().splitlines()
    (tmp_path / "half.jsonl").write_text("\n".join(lines[:50]))
    command(other, "import", GAMES / "board-1.jsonl")
    command(other, "import", tmp_path / "half.jsonl")
    assert list(each_once(read_summaries(other)[0])) == [1]
