"""History, past games, preferences and the Hardware screen."""

from companion.devices.status import DeviceStatus
from companion.devices.tower import TowerReport
from companion.rules import events as e
from companion.settings import load_settings
from companion.store.reading import read_summaries
from companion.store.record import read_record
from hardware.tower.ports import Port
from tests.support import RED


def test_history_goes_back_to_what_was_undone(app):
    app.begin()
    app.tap("roll:4", "roll:5", "undo", "roll:6", "menu", "history")
    assert "Undone: Blue rolls 5" in app.words
    app.tap("rewind:3")
    assert app.rolls() == [4, 5]


def test_the_fix_screen_corrects_a_roll_and_the_offer_and_both_can_be_undone(app):
    app.begin(4, e.Roll(total=4))
    before = app.state
    app.tap("menu", "fix", "offer", "tile:kaja", "done", "correct:10")
    assert (app.state.roll.total, "kaja" in app.state.offer) == (10, False)
    app.tap("undo", "undo")
    assert app.state == before


def test_a_rematch_keeps_the_players_and_the_old_game(app, tmp_path):
    app.begin(3, e.Rename(RED, "Eva", "red"))
    app.tap("menu", "end", "seat:1", "skip")
    assert "Eva | wins" in app.words
    app.tap("rematch", "starts:blue", "begin")
    assert [player.name for player in app.state.players] == ["", "", "Eva"]
    assert [game.winner for game in read_summaries(tmp_path)[0].values()] == [None, RED]


def test_past_games_are_exported_reopened_and_deleted(app, tmp_path):
    app.begin(3, e.Roll(total=4))
    app.begin(5)
    app.tap("menu", "games", "game:1", "more", "export:1", "reopen:1", "done")
    assert read_record(tmp_path / "exports/game-1.jsonl").timeline.state == app.state
    assert "Red rolls 4" in (tmp_path / "exports/game-1.csv").read_text()
    app.tap("menu", "games", "game:1", "more", "delete:1", "confirm")
    assert (list(app.view.snapshot.games), len(app.state.players)) == ([2], 5)


def test_the_language_switches_live_and_is_remembered(app, tmp_path):
    app.begin()
    app.tap("menu", "preferences", "screen.language:cs", "back", "back")
    assert "Hází Červená" in app.words
    assert load_settings(tmp_path / "settings.toml")[0].screen.language == "cs"


def test_rolls_on_the_hardware_screen_stay_out_of_the_game_but_are_heard(app):
    app.begin()
    app.tap("menu", "hardware")
    app.throw(3, 4)
    app.tap("back")
    app.throw(1, 6)
    assert (app.rolls(), app.heard) == ([7], ["ask"])


def test_with_several_devices_the_screen_asks_and_remembers(app, tmp_path):
    app.begin()
    ports = tuple(Port(str(tmp_path / name), name) for name in "ab")
    app.pretend(TowerReport(link="choose", candidates=ports))
    app.tap(
        "answer:choose", "serial.port", f"choice:{ports[1].path}", "details", "serial.baud", "choice:115200"
    )
    app.tap("serial.single_number", "choice:die")
    serial = load_settings(tmp_path / "settings.toml")[0].serial
    assert (serial.port, serial.baud, serial.single_number) == (ports[1].path, 115200, "die")


def test_a_tower_that_cannot_be_remembered_does_not_hide_hilda(app, tmp_path, monkeypatch):
    (tmp_path / "settings.toml").mkdir()
    app.begin(4, e.Roll(total=9))
    found = DeviceStatus((TowerReport(remember=(("serial.baud", 115200),)), app.view.status.buttons))
    monkeypatch.setattr(app.app.devices, "status", lambda: found)
    app.app.notice_devices()
    app.settle()
    assert (app.view.settings.serial.baud, "Nothing from the 9?" in app.words) == (115200, True)
    app.tap("mute")
    assert "settings.toml" in app.words
