"""A tap lands where it was aimed, or is refused with a reason. The game's queue lags in most of these."""

import pytest

from companion.devices.signals import DiceFell, Press
from companion.play.commands import Reopen
from companion.rules import events as e
from kivy_ui.intents import Send, play
from tests.support import BLUE, GREEN, ISLE, MIDDLE, RED, WHITE

MOVED_ON = "The game moved on just before that tap"


def topple_after_a_skip(app):
    app.throw(5, 5)
    app.throw(2, 3)
    app.tap("answer:skip")
    app.throw(2, 4, after=1, corrects=True)
    assert "Did a die topple?" in app.words


def test_a_question_dies_with_its_roll(app):
    app.begin()
    topple_after_a_skip(app)
    app.tap("undo")
    assert "Did a die topple?" in app.words
    app.tap("undo")
    assert "Did a die topple?" not in app.words
    assert app.rolls() == [10]


def test_a_question_does_not_follow_into_another_game(app):
    app.begin(3, e.Roll(total=4))
    app.begin()
    topple_after_a_skip(app)
    app.tap("menu", "games", "game:1", "reopen:1")
    assert app.view.snapshot.doubts == ()


def test_an_answer_to_a_question_that_has_gone_is_refused(app):
    app.begin()
    topple_after_a_skip(app)
    with app.lag():
        app.receive(Press("undo", app.now))
        app.receive(Press("undo", app.now))
        app.tap("answer:correct")
    assert app.rolls() == [10]
    assert MOVED_ON in app.words


def test_not_a_roll_does_not_dismiss_the_next_dice_that_fell(app):
    app.begin()
    app.receive(DiceFell(app.now))
    with app.lag():
        app.receive(DiceFell(app.now + 30))
        app.tap("answer:dismiss")
    assert "What do they show?" in app.words


def test_a_die_that_topples_after_begin_is_no_roll_of_the_new_game(app):
    app.tap("colour:red", "colour:blue", "colour:white", "starts:red")
    app.throw(2, 3)
    app.tap("begin")
    app.throw(2, 4, after=0.5, corrects=True)
    assert app.rolls() == []


def test_whoever_opened_build_builds_although_the_tower_rolls(app):
    app.begin(4, ISLE, e.Roll(total=4), e.Decline(WHITE))
    app.tap("build:1")
    app.throw(2, 3)
    app.tap("answer:skip", "corner:0,0,N")
    assert app.state.board.buildings[MIDDLE].seat == RED


def test_two_quick_starting_settlements_go_to_two_seats(app):
    app.begin()
    app.tap("menu", "board", "deal", "done")
    with app.lag():
        app.tap("corner:0,0,N", "corner:0,1,S")
    assert [building.seat for building in app.state.board.buildings.values()] == [RED, BLUE]


def test_a_build_does_not_replace_what_went_up_in_the_meantime(app):
    app.begin(4, ISLE)
    app.tap("menu", "board")
    with app.lag():
        app.play(e.Build(BLUE, "city", MIDDLE))
        app.tap("corner:0,0,N")
    assert app.state.board.buildings[MIDDLE].seat == BLUE


def test_deleting_the_only_game_leaves_a_way_on_although_hilda_closed_the_menu(app):
    app.begin()
    app.tap("menu")
    with app.lag():
        app.throw(4, 5)
        app.tap("games")
    app.tap("menu", "games", "game:1", "more", "delete:1", "confirm", "back", "back")
    assert app.screen == "Seating"


def test_a_locked_game_over_has_its_padlock(app):
    app.begin()
    app.tap("menu", "end", "seat:1", "skip", "menu", "history", "rewind:1", "menu", "lock")
    app.receive(Press("undo", app.now))
    assert app.screen == "GameOver"
    assert "unlock" in app.targets


def test_i_got_some_never_teaches_the_next_roll(app):
    app.begin()
    app.throw(4, 5)
    with app.lag():
        app.throw(2, 3)
        app.tap("answer:got-some")
    assert 5 not in app.state.player(WHITE).numbers
    assert "nothing from the 5?" in app.words.lower()


def test_a_correction_mends_the_roll_that_was_on_screen_although_the_tower_rolls(app):
    app.begin(4, e.Roll(total=5))
    app.tap("menu", "fix")
    with app.lag():
        app.throw(4, 5)
        app.tap("correct:10")
    assert app.rolls() == [10, 9]


def test_keep_still_counts_after_the_next_roll(app):
    app.begin(5)
    app.throw(3, 4)
    with app.lag():
        app.throw(2, 3)
        app.tap("answer:keep")
    assert app.state.player(GREEN).moon


@pytest.mark.parametrize("taps", [["undo"], ["menu", "history", "rewind:1"]])
def test_going_back_never_takes_a_roll_that_was_not_on_screen(app, taps):
    app.begin(4, e.Roll(total=7))
    with app.lag():
        app.throw(3, 4)
        app.tap(*taps)
    assert app.rolls() == [7, 7]
    assert MOVED_ON in app.words


def test_a_tap_never_lands_in_another_game(app):
    app.begin(3)
    app.begin(4)
    with app.lag():
        app.do(Send(Reopen(1)))
        app.tap("roll:8")
    assert app.rolls() == []
    assert "meant for another game" in app.words


@pytest.mark.parametrize("seat", [2, 6])
def test_a_tap_never_opens_a_card_of_another_game(app, seat):
    app.begin(6)
    spot = app.targets[f"card:{seat}"].centre
    app.begin(3)
    app.press(*spot)  # before the new game is drawn
    assert app.view.stack == ()
    assert "meant for another game" in app.words


def test_begin_tapped_twice_begins_one_game_and_the_first_throw_counts(app):
    app.tap("colour:red", "colour:blue", "colour:white", "starts:red")
    with app.lag():
        app.tap("begin", "begin")
        app.throw(4, 5)
    assert app.view.snapshot.number == 1
    assert app.rolls() == [9]
    assert app.view.notice is None


def test_quick_taps_on_a_counter_add_up(app):
    app.begin(4, ISLE)
    app.tap("card:1", "points")
    with app.lag():
        app.tap("knights:more", "knights:more", "knights:more")
    assert app.state.player(RED).knights == 3


def test_a_slow_answer_does_not_fetch_back_a_player_who_has_gone_elsewhere(app):
    app.begin()
    app.throw(4, 5)
    with app.lag():
        app.tap("answer:use-exchange", "menu")
    assert app.screen == "Menu"


def test_a_screen_of_one_game_closes_when_another_is_opened(app):
    app.begin(3)
    app.begin(6)
    app.tap("card:6")
    app.do(Send(Reopen(1)))
    assert app.screen == "Table"


def test_a_late_use_is_refused_if_the_rolls_before_it_have_changed_though_not_their_count(app):
    app.begin(4, *(e.Roll(total=total) for total in (4, 5, 6, 8, 9)))
    seen = app.view.snapshot.aim
    app.play(e.Roll(total=10, rolls_ago=4), e.Strike(rolls_ago=1))
    assert app.rolls() == [4, 10, 5, 6, 9]
    app.controller.do(play(e.Use(BLUE, rolls_ago=3, anyway=True)), seen)
    assert MOVED_ON in app.words
