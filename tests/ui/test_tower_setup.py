"""A tower that nobody has heard of: the offer to teach it, the lesson, and "That is one die"."""

import json
import time

import pytest

from companion.rules import events as e
from companion.settings import load_settings
from kivy_ui.intents import ChangeSettings
from tests.hardware.rig import Tower, wait_for
from tests.support import ROOT, WHITE
from tests.ui.conftest import tower_says

ONE_DIE = [json.loads(line) for line in (ROOT / "tests/data/one-die-towers.jsonl").read_text().splitlines()]
OFFER = "The app cannot read this tower yet"
UNREAD = "Tirada 3\n", "Tirada 6\n", "Tirada 2\n"


def settled(app):
    app.settle()
    return app.view


@pytest.fixture
def tower(app):
    tower = Tower()
    app.do(ChangeSettings({"serial.port": tower.path, "serial.same_throw_seconds": 0}))
    app.app.devices.start()
    wait_for(lambda: settled(app).status.tower.link == "connected")
    yield tower
    app.app.devices.stop()
    tower.unplug()


def throws_in(capture):
    """The bytes up to and with each throw's second die."""
    lines = iter(capture["bytes"].encode("latin-1").splitlines(keepends=True))
    for dice in capture["rolls"]:
        sent = b""
        for die in dice:
            while not (sent := sent + next(lines)).replace(b"\x1b[0m", b"").rstrip().endswith(b"%d" % die):
                pass
        yield sent, tuple(dice)


@pytest.mark.parametrize("capture", ONE_DIE, ids=lambda capture: capture["name"])
def test_three_throws_teach_it_and_the_rest_are_rolls(app, tower, capture, tmp_path):
    app.begin(4, e.Numbers(WHITE, tuple(set(range(2, 13)) - {7})))
    app.tap("status", "teach")
    throws = list(throws_in(capture))
    for sent, dice in throws[:3]:
        assert app.screen == "Teaching"
        lines = app.view.status.tower.mark + sent.count(b"\n")
        tower.send(sent)
        wait_for(lambda lines=lines: settled(app).status.tower.mark == lines)
        app.tap(*(f"face:{face}" for face in sorted(dice)))
    assert "learned and saved" in app.words
    assert load_settings(tmp_path / "settings.toml")[0].serial == app.view.settings.serial
    app.tap("done")
    assert (app.screen, app.state.rolls, app.view.snapshot.doubts) == ("Table", 0, ())
    for count, (sent, dice) in enumerate(throws[3:], 1):
        tower.send(sent)
        wait_for(lambda count=count: settled(app).state.rolls == count)
        assert app.state.roll.dice == dice
    wait_for(lambda: settled(app).status.tower.words().level == "ok")


def test_the_status_is_not_green_until_a_line_has_been_read(app):
    app.begin()
    tower_says(app, "Dice tower v2.1\n")
    assert (app.view.status.tower.words().level, OFFER in app.words) == ("waiting", False)
    tower_says(app, "3 4\n")
    assert app.view.status.tower.words().level == "ok"


def test_teaching_is_offered_once_and_the_status_still_leads_to_it(app):
    app.begin()
    tower_says(app, *UNREAD)
    assert OFFER in app.words
    app.tap("answer:dismiss")
    tower_says(app, *UNREAD)
    assert OFFER not in app.words
    app.begin()
    tower_says(app, *UNREAD)
    assert (OFFER in app.words, "Unknown tower" in app.words) == (False, True)
    app.tap("status", "teach")
    assert app.screen == "Teaching"


def test_the_offer_hides_no_call_and_no_7_and_goes_when_play_goes_on(app):
    app.begin(4, e.Numbers(WHITE, (5,)))
    tower_says(app, *UNREAD)
    app.tap("roll:7")
    assert (OFFER in app.words, "call:unread" in app.targets) == (False, True)
    app.tap("not_on_me", "roll:8")
    assert "Nothing from the 8?" in app.call
    app.tap("answer:skip")
    assert OFFER in app.words
    app.tap("roll:5")
    assert not {"answer:teach", "call:unread"} & app.targets.keys()


def test_an_offer_that_arose_before_the_game_waits_for_the_table(app):
    tower_says(app, *UNREAD)
    app.begin()
    app.tap("answer:teach")
    assert app.screen == "Teaching"


def test_a_tower_that_is_read_is_not_offered_teaching_for_its_other_lines(app):
    app.begin(4, e.Numbers(WHITE, (5,)))
    tower_says(app, "2 3\n", *UNREAD, *UNREAD)
    assert (OFFER in app.words, app.view.status.tower.words().level) == (False, "ok")


def test_a_mistapped_first_die_and_a_mistapped_throw_do_not_start_the_lesson_again(app):
    app.tap("menu", "hardware")
    tower_says(app, "")
    app.tap("teach")
    tower_says(app, "<w1~s4>\n")
    app.tap("face:2", "undo", "face:1", "face:4")
    tower_says(app, "<w6~s2>\n")
    app.tap("face:5", "face:2")
    assert ("did not fit those dice" in app.words, "Throw 2:" in app.words) == (True, True)


@pytest.fixture
def game(app, monkeypatch):
    monkeypatch.setattr(time, "monotonic", lambda: app.now)
    app.begin(4, e.Numbers(WHITE, tuple(set(range(2, 13)) - {7})))
    return app


def test_that_is_one_die_lets_the_number_wait_for_the_other(game, tmp_path):
    tower_says(game, "4\n")
    game.now += 20
    game.tap("answer:one-die")
    game.app.notice_devices()
    assert (game.rolls(), "4+?" in game.words) == ([], True)
    tower_says(game, "5\n", "1\n", "1\n")
    assert (game.rolls(), game.view.snapshot.doubts) == ([9, 2], ())
    assert load_settings(tmp_path / "settings.toml")[0].serial.single_number == "die"


@pytest.mark.parametrize("apart", [1, 3, 12])
@pytest.mark.parametrize(
    ("numbers", "rolls"),
    [("45", [9]), ("44", [8]), ("15", [6]), ("51", [6]), ("4526", [9, 8]), ("662", [12])],
)
def test_it_also_pairs_the_numbers_that_were_taken_for_totals(game, numbers, rolls, apart):
    tower_says(game, *(f"{number}\n" for number in numbers), apart=apart)
    game.tap(*{"call:bare", "call:misread"} & game.targets.keys(), "answer:one-die")
    assert game.rolls() == rolls
    tower_says(game, *["3\n"] * (2 - len(numbers) % 2), apart=3)
    assert (game.rolls()[:-1], game.state.roll.dice[1], game.view.snapshot.doubts) == (rolls, 3, ())


def test_it_leaves_alone_the_rolls_that_play_has_built_on_and_says_so(game):
    tower_says(game, "4\n", "5\n")
    game.play(e.Use(2), e.Flip(2))
    tower_says(game, "2\n", "6\n")
    game.tap("call:bare", "answer:one-die")
    assert game.rolls() == [4, 5, 8]
    assert "Check the earlier ones under Menu > History" in game.words


def test_it_is_not_offered_once_a_number_was_too_high_for_one_die(game):
    tower_says(game, "9\n", "4\n")
    game.tap("call:bare")
    assert "answer:one-die" not in game.targets


def test_it_can_be_answered_while_the_tower_is_tried_out(game):
    game.tap("roll:5", "menu", "hardware")
    game.now += 60
    tower_says(game, "4\n")
    game.tap("answer:one-die")
    tower_says(game, "2\n")
    assert (game.view.status.tower.last_roll, "The tower works" in game.words, game.rolls()) == (
        (4, 2),
        True,
        [5],
    )


def test_a_die_whose_partner_never_comes_is_asked_about(game):
    tower_says(game, "Die: 4\n", "", "")
    assert "What do they show?" in game.words


def test_a_total_that_is_tapped_for_a_waiting_die_counts_once_and_is_not_asked_about(game):
    tower_says(game, "Die: 4\n")
    game.tap("roll:9")
    tower_says(game, "", "")
    assert (game.rolls(), game.view.snapshot.doubts) == ([9], ())


def test_a_slow_second_die_is_no_second_throw(game):
    tower_says(game, "Die: 4\n", "")
    game.tap("roll:9")
    tower_says(game, "Die: 5\n", "", "")
    assert (game.rolls(), game.view.snapshot.doubts) == ([9], ())


def test_a_slow_second_die_turns_the_question_into_a_guess(game):
    tower_says(game, "Die: 4\n", "", "Die: 5\n", "", "")
    assert [doubt.total for doubt in game.view.snapshot.doubts] == [9]
    game.tap("answer:new_roll")
    assert (game.rolls(), game.view.snapshot.doubts) == ([9], ())


def test_a_slow_second_die_is_never_paired_with_the_next_players_first_in_silence(game):
    tower_says(game, "Die: 4\n", "", "Die: 5\n", "Die: 2\n")
    assert (game.rolls(), len(game.view.snapshot.doubts)) == ([], 2)


def test_one_die_after_a_wrong_yes_points_to_the_rolls_in_the_game(game):
    tower_says(game, "4\n")
    game.tap("answer:yes")
    tower_says(game, "1\n")
    game.tap("status", "answer:one-die")
    assert "Check the earlier ones under Menu > History" in game.words


def test_a_lesson_begins_with_none_of_the_lines_that_came_while_the_offer_was_on_screen(app):
    app.begin()
    tower_says(app, *UNREAD)
    spot = app.targets["answer:teach"].centre
    tower_says(app, "Tirada 5\n")
    app.press(*spot)
    assert "Waiting for the tower" in app.words


def test_it_says_so_when_a_tower_cannot_be_taught(app):
    app.tap("menu", "hardware")
    tower_says(app, "")
    app.tap("teach")
    for _throw in range(2):
        tower_says(app, "Lancer : trois et cinq\n")
        app.tap("face:3", "face:5")
    assert "needs the dice as digits" in app.words
