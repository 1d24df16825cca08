"""A tap on a card's own Use may be a turn late. The calls that this would change are unsure."""

from contextlib import closing

import pytest

from companion.devices.signals import Press
from companion.rules import events as e
from companion.rules.tiles import TILES, answers_rolls
from tests.support import BLUE, ORANGE, RED, WHITE
from tests.ui.conftest import App

WHEN = "Blue | When did you take Thorolf?"
ACTS = "Blue | You must use Thorolf"


def blue_takes_thorolf(app):
    app.load("late-use")
    app.tap("use:2", "tile:thorolf")


@pytest.mark.parametrize(("answer", "acts"), [("answer:when-1", True), ("answer:when-0", False)])
def test_a_7_that_hangs_on_the_date_takes_the_screen(app, answer, acts):
    blue_takes_thorolf(app)
    assert [event.rolls_ago for event in app.view.snapshot.events[-2:]] == [None, None]
    app.roll(8, 7)
    assert WHEN in app.call
    assert app.heard == ["thorolf"]
    app.tap(answer)
    assert (ACTS in app.call, bool(app.call)) == (acts, acts)


def test_each_such_roll_calls_until_somebody_answers(app):
    blue_takes_thorolf(app)
    for _seven in range(4):
        app.roll(7)
        assert WHEN in app.call


def test_a_late_answer_reaches_the_7_that_was_ignored(app):
    blue_takes_thorolf(app)
    app.roll(8, 7, 5)
    app.tap("call:when", "answer:when-1")
    assert "So Thorolf was awake for that 7" in app.words


def test_a_table_in_time_pays_one_tap_which_outlives_a_restart(tmp_path):
    with closing(App(tmp_path)) as app:
        blue_takes_thorolf(app)
        app.tap("answer:when-0")
    with closing(App(tmp_path)) as app:
        app.roll(8, 7)
        assert (app.call, "When" in app.words) == ("", False)


def test_the_question_outlives_a_restart(tmp_path):
    with closing(App(tmp_path)) as app:
        blue_takes_thorolf(app)
    with closing(App(tmp_path)) as app:
        app.roll(8, 7)
        assert WHEN in app.call


def test_hilda_taken_just_after_the_holders_next_roll_calls_on_that_roll_and_the_next(app):
    app.begin(4, e.Hold(WHITE, "stina"))
    app.roll(4, 5, 6, 8, 9, 10)
    app.tap("use:2", "tile:hilda", "number:6", "done")
    assert "Blue | When did you take Hilda?" in app.call
    app.roll(4)
    app.tap("answer:when-1")
    assert "Blue | Nothing from the 4?" in app.call


def test_a_paired_players_use_may_be_from_the_turn_in_which_they_rolled(app):
    app.begin(6, e.Hold(WHITE, "ryan"), e.Hold(5, "stina"))
    app.roll(*[4] * 7)
    app.tap(f"use:{ORANGE}", "tile:thorolf")
    app.roll(7)
    assert "Orange | When did you take Thorolf?" in app.call


def test_a_use_that_follows_a_late_one_may_be_late_too(app):
    app.load("late-use")
    app.tap("use:2", "answer:keep")
    app.roll(8, 4, 4, 4)
    app.tap("use:2", "tile:thorolf")
    app.roll(7)
    assert WHEN in app.call


def test_a_seats_button_is_doubted_alike(app):
    app.load("late-use")
    app.receive(Press("seat_2", app.now))
    app.tap("answer:exchange", "tile:thorolf")
    app.roll(8, 7)
    assert WHEN in app.call


@pytest.mark.parametrize("tile", [tile for tile in TILES if not answers_rolls(tile)])
@pytest.mark.parametrize("outcome", ["answer:keep", "tile:{other}"])
def test_nothing_is_asked_unless_hilda_or_thorolf_is_taken(app, tile, outcome):
    app.begin(3, e.Hold(RED, tile), e.Numbers(WHITE, (4,)))
    app.roll(4, 4, 4, 4)
    app.tap("use:1", outcome.format(other=next(tile for tile in app.state.offer if not answers_rolls(tile))))
    for _roll in range(3):
        assert [name for name in app.targets if "when" in name] == []
        app.roll(4)


@pytest.mark.parametrize("earlier", [[], [e.Roll(total=4), e.Use(RED), e.Flip(RED), *[e.Roll(total=4)] * 2]])
def test_nor_if_the_tile_could_not_have_been_used_in_the_turn_before(app, earlier):
    app.begin(3, e.Numbers(WHITE, (4,)), *earlier)
    app.roll(4)
    app.tap("use:1", "tile:thorolf")
    app.roll(7)
    assert not app.call


@pytest.mark.parametrize("tile", ["thorolf", "stina"])
def test_any_tile_is_woken_from_its_card_in_two_taps(app, tile):
    app.begin(4, e.Numbers(WHITE, (4,)), e.Roll(total=4), e.Use(RED), e.Exchange(RED, tile))
    app.roll(7)
    app.tap("card:1", "wake")
    assert (app.screen, "Asleep for now" in app.words) == ("Table", False)
    assert ("You must use Thorolf" in app.call) == (tile == "thorolf")


def test_a_use_whose_exchange_was_never_told_may_have_taken_the_rolls_helper(app):
    app.begin(3, e.Numbers(WHITE, (4,)), e.Roll(total=4), e.Use(RED))
    app.roll(7)
    assert not app.call  # whatever was taken still sleeps
    app.roll(4, 7)
    assert "Red | Did you take Thorolf?" in app.call
    app.tap("answer:took")
    assert "Red | You must use Thorolf" in app.call


def test_a_late_use_whose_picker_was_left_open_may_have_taken_it_a_turn_earlier(app):
    app.load("late-use")
    app.tap("use:2")
    app.roll(8, 7)
    assert "Blue | Did you take Thorolf?" in app.call
    app.tap("answer:took", "answer:when-1")
    assert ACTS in app.call


def test_in_a_game_that_was_joined_everybody_has_had_a_turn(app):
    app.tap(
        "colour:red", "colour:blue", "colour:white", "starts:red", "more", "join", "tile:yngvi", "tile:ryan"
    )
    app.tap("tile:kaja", "tile:thorolf", "done", "seat:2")
    app.roll(8)
    app.tap("use:2", "tile:thorolf")
    app.roll(7)
    assert WHEN in app.call


@pytest.mark.parametrize(("roller", "acts"), [(WHITE, True), (ORANGE, False), (BLUE, False)])
def test_who_rolled_last_is_asked_until_it_no_longer_matters(app, roller, acts):
    app.begin(4, e.Hold(WHITE, "stina"))
    app.tap("use:3", "tile:thorolf", "roll:7")
    assert ("White | Who rolled last?" in app.call, app.heard) == (True, ["thorolf"])
    app.tap(f"answer:turn-{roller}")
    assert ("White | You must use Thorolf" in app.call, bool(app.call)) == (acts, acts)


def test_a_tile_that_another_player_gave_back_untold_can_be_taken(app):
    app.begin(4, e.Hold(BLUE, "thorolf"), e.Hold(WHITE, "stina"))
    app.roll(4, 5, 6)
    app.tap("use:3", "other", "tile:thorolf", "tile:kaja")
    assert [app.state.player(seat).tile for seat in (BLUE, WHITE)] == ["kaja", "thorolf"]
    assert "stina" in app.state.offer
    assert "Who rolled last?" not in app.words


def test_so_can_a_tile_that_the_app_has_in_the_box(app):
    app.begin(4, e.Offer(("kaja",)), e.Roll(total=7))
    app.tap("use:1", "other", "tile:ryan")
    assert (app.state.player(RED).tile, app.state.offer) == ("ryan", ("asla", "kaja"))
