"""A table that taps late gets the game that it really played."""

from contextlib import closing

import pytest

from companion.devices.signals import Press
from companion.rules import events as e
from companion.rules.calls import Verdict, verdict
from companion.rules.report import report
from tests.support import BLUE, GREEN, ISLE, MIDDLE, ORANGE, RED, WHITE
from tests.ui.conftest import App

THOROLF_ACTS = "You must use Thorolf"


def roll(app, *totals):
    for total in totals:
        app.throw(total // 2, total - total // 2)


def owes(app, seat):
    return report(app.state)["players"][seat - 1]["owes"]


def hilda_exchanged_for_thorolf_on_the_9(app):
    app.begin(3)
    roll(app, 8, 4, 9)
    app.tap("answer:use-exchange", "tile:thorolf")


@pytest.mark.parametrize(("answer", "acts"), [("answer:when-1", True), ("answer:when-0", False)])
def test_an_exchange_that_may_be_late_asks_for_which_roll(app, answer, acts):
    hilda_exchanged_for_thorolf_on_the_9(app)
    assert "For the 4 | For the 9" in app.words
    app.tap(answer)
    roll(app, 7)
    assert (THOROLF_ACTS in app.words) == acts


def test_an_ignored_question_calls_when_a_7_hangs_on_it(app):
    hilda_exchanged_for_thorolf_on_the_9(app)
    roll(app, 7)
    assert app.heard[-1] == "thorolf"
    app.tap("answer:when-1")
    assert THOROLF_ACTS in app.words
    app.tap("undo")
    assert owes(app, WHITE) is None


def test_nothing_is_asked_when_every_date_gives_the_same_table(app):
    app.begin(4)
    roll(app, 8, 4)
    app.tap("answer:use-exchange", "tile:thorolf")
    assert app.view.snapshot.when is None


def test_an_unanswered_call_stays_on_its_card_for_a_round(app):
    app.begin(4)
    roll(app, 4, 7, 7, 7, 7)
    assert "call:earlier" in app.targets
    roll(app, 7)
    assert "call:earlier" not in app.targets


def test_an_answer_to_an_earlier_call_goes_to_its_roll(app):
    app.begin(3)
    roll(app, 4, 7, 7, 7)
    app.tap("call:earlier", "answer:use-exchange", "tile:thorolf")
    assert "So Thorolf was awake for that 7: White takes a card" in app.words
    assert owes(app, WHITE) == "flip_or_exchange"


def test_a_late_keep_gives_no_third_use(app):
    app.begin(5)
    roll(app, 7, 7, 5)
    app.tap("answer:close", "call:owes-5", "answer:keep")
    assert "So Thorolf was awake for that 7" in app.words
    roll(app, 7)
    assert app.state.player(GREEN).uses == {"thorolf": 2}
    assert app.heard.count("thorolf") == 2


def test_a_late_keep_by_button_is_dated_too(app):
    app.begin(5)
    roll(app, 7, 7, 5)
    app.receive(Press("seat_5", app.now))
    assert owes(app, GREEN) == "must_exchange"


def test_a_late_robber_goes_to_its_7_and_hilda_calls(app):
    app.begin(3, ISLE, e.Build(WHITE, "settlement", MIDDLE))
    roll(app, 7, 5)
    app.tap("hex:0,0")
    assert "The robber blocks your 1 lumber" in app.words
    assert app.heard == ["hilda"]


def test_digur_tapped_after_the_towers_roll_may_have_come_before_it(app):
    app.begin(
        3,
        ISLE,
        e.Hold(BLUE, "digur"),
        e.Hold(WHITE, "ryan"),
        e.Build(BLUE, "settlement", MIDDLE),
        e.Robber((0, 0)),
    )
    roll(app, 4, 5)
    app.tap("use:2", "answer:keep")
    assert "Digur before the 5, or after?" in app.words
    app.tap("answer:when-1")
    assert app.state.roll.harvest.gains[BLUE - 1] == {"lumber": 1}


def test_a_knight_tapped_after_the_roll_may_have_come_before_it(app):
    app.begin(3, ISLE, e.Hold(WHITE, "ryan"), e.Build(BLUE, "settlement", MIDDLE), e.Robber((0, 0)))
    roll(app, 4, 5)
    app.tap("knight:2", "hex:0,-1", "answer:when-1")
    assert app.state.roll.harvest.gains[BLUE - 1] == {"lumber": 1}
    assert app.state.player(BLUE).knights == 1


def test_a_late_building_collects_on_the_rolls_since(app):
    app.begin(4, ISLE, e.Hold(WHITE, "ryan"))
    roll(app, 4, 5, 8)
    app.tap("card:1", "build:1", "corner:0,0,N")
    assert "So that 5 paid Red: 1 lumber." in app.words


def test_a_late_city_is_not_painted_over_by_its_settlement(app):
    app.begin(4, ISLE, e.Hold(WHITE, "ryan"))
    roll(app, 4, 5)
    app.play(e.Build(RED, "settlement", MIDDLE))
    app.tap("card:1", "build:1", "corner:0,0,N")
    assert app.state.board.buildings[MIDDLE].piece == "city"


@pytest.mark.parametrize("tile", ["kaja", "carla", "digur"])
def test_a_tile_used_before_the_roll_is_used_for_that_turn(app, tile):
    app.begin(3, e.Hold(BLUE, tile), e.Hold(WHITE, "hilda"))
    roll(app, 8)
    app.tap("use:2", "answer:keep")
    roll(app, 6)
    assert report(app.state)["turn"]["seat"] == BLUE
    assert "use:2" not in app.targets


def test_a_late_use_goes_to_its_holders_last_turn(app):
    app.begin(4)
    roll(app, 7, 7, 7)
    app.tap("card:1", "since:thorolf")
    assert app.state.player(RED).used_in == 1


@pytest.mark.parametrize("rolls_since", [0, 1, 2])
@pytest.mark.parametrize(("players", "next_seat"), [(4, BLUE), (6, ORANGE)])
def test_a_late_use_finds_its_turn_although_the_next_player_began_theirs(
    app, players, next_seat, rolls_since
):
    app.begin(players, e.Hold(BLUE, "kaja"), e.Hold(WHITE, "ryan"), e.Hold(ORANGE, "stina"))
    roll(app, *[8] * (players + 1))
    app.tap(f"use:{next_seat}", "answer:keep")
    roll(app, *[8] * rolls_since)
    app.tap("card:1", "since:hilda", "done")
    roll(app, *[8] * (3 - rolls_since))
    assert not verdict(app.state)
    roll(app, 8)
    assert verdict(app.state) == Verdict("hilda", RED, "numbers")


def test_a_late_building_finds_a_paired_turn_that_was_begun(app):
    app.begin(6, ISLE, e.Hold(WHITE, "ryan"), e.Build(ORANGE, "settlement", (1, 0, "S")))
    roll(app, 4)
    app.tap(f"use:{ORANGE}", "answer:keep")
    roll(app, 5)
    app.tap(f"card:{ORANGE}", f"build:{ORANGE}", "corner:0,0,N")
    assert app.state.roll.harvest.gains[ORANGE - 1]["lumber"]


@pytest.mark.parametrize(("answer", "awake"), [("answer:when-1", True), ("answer:when-0", False)])
def test_a_late_use_asks_which_of_two_turns_a_paired_player_means(app, answer, awake):
    app.begin(5, e.Hold(WHITE, "ryan"), e.Hold(GREEN, "stina"))
    roll(app, 4, 5, 6, 8)
    app.tap("card:1", "since:thorolf")
    assert "Asla before the 6, or after?" in app.words
    app.tap(answer)
    roll(app, 7)
    assert (THOROLF_ACTS in app.words) == awake


def test_the_question_offers_the_true_roll_even_if_another_gives_the_same_table(app):
    app.begin(4)
    roll(app, 4, 5, 6, 8)
    app.tap("answer:use-keep")
    assert "For the 4 | For the 5 | For the 6 | For the 8" in app.words
    app.tap("answer:when-3")
    assert app.state.player(WHITE).used_in == 1


def test_a_use_can_be_redated_to_before_the_taken_tile_was_entered_on_offer(app):
    app.begin(3)
    roll(app, 8, 4, 9)
    app.play(e.Hold(BLUE, "stina"))
    app.tap("answer:use-exchange", "tile:yngvi", "answer:when-1")
    assert app.state.player(WHITE).used_in == 2
    assert app.state.player(WHITE).tile == "yngvi"


def test_a_tap_that_a_roll_overtook_lands_where_it_was_aimed(app):
    app.begin(4)
    roll(app, 9)
    with app.lag():
        roll(app, 5)
        app.tap("answer:got-some")
    assert app.state.player(WHITE).numbers == {9}


def test_thorolf_taken_in_a_paired_turn_sleeps_once_rolls_matter_again(app):
    app.begin(6, e.Hold(WHITE, "ryan"), e.Hold(GREEN, "stina"))
    app.tap(f"use:{ORANGE}", "tile:thorolf", "answer:turn-1", "roll:7")
    assert owes(app, ORANGE) is None
    assert report(app.state)["turn"]["seat"] == BLUE


def test_with_no_rolls_a_tile_just_taken_waits_for_the_next_turn(app):
    app.begin(4, e.Hold(WHITE, "ryan"))
    app.tap("use:2", "tile:stina")
    assert "Asleep for now" in app.words
    assert "use:2" not in app.targets
    app.tap("card:2", "use-anyway")
    assert owes(app, BLUE) == "flip_or_exchange"


@pytest.mark.parametrize(("answer", "rolls"), [("answer:count", [7, 9]), ("answer:dismiss", [7])])
def test_a_throw_on_the_hardware_screen_is_offered_in_mid_game(app, answer, rolls):
    app.begin(4)
    roll(app, 7)
    app.tap("menu", "hardware")
    roll(app, 9)
    app.tap("back", "back", answer)
    assert app.rolls() == rolls
    assert "answer:count" not in app.targets


@pytest.mark.parametrize(
    ("taps", "rolls"),
    [(["correct:10"], [4, 10, 6, 8]), (["strike"], [4, 6, 8]), (["insert:3"], [4, 3, 5, 6, 8])],
)
def test_history_changes_an_older_roll_and_one_undo_takes_that_back(app, taps, rolls):
    app.begin(4)
    roll(app, 4, 5, 6, 8)
    app.tap("menu", "history", "change:3", *taps)
    assert app.rolls() == rolls
    app.tap("menu", "history")
    assert "Undone: Red rolls 4" not in app.words
    app.tap("back", "back", "undo")
    assert app.rolls() == [4, 5, 6, 8]


@pytest.mark.parametrize("rolls_since", [(), (6,), (6, 8)])
def test_a_corrected_roll_is_changed_again_from_its_new_total(app, rolls_since):
    app.begin(4)
    roll(app, 4, 5, *rolls_since)
    app.tap("menu", "history", "change:3", "correct:10")
    app.tap("menu", "history", "change:3")
    assert "Blue rolls 10" in app.words
    app.tap("correct:5")
    assert app.rolls() == [4, 5, *rolls_since]


def test_a_refused_change_names_the_tap_and_offers_to_drop_it(app):
    app.begin(4)
    roll(app, 7, 7)
    app.tap("use:2", "answer:keep", "turn", "change:2", "strike")
    assert "“Blue uses Yngvi”" in app.words
    app.tap("answer:way-on")
    assert app.rolls() == [7]
    assert not app.state.player(BLUE).moon


def test_one_tap_behind_the_card_tells_a_late_use_and_its_keep(app):
    app.begin(4)
    roll(app, 7, 7)
    app.tap("card:1", "since:asla")
    assert (app.state.player(RED).moon, app.state.player(RED).used_in) == (True, 1)
    app.tap("undo")
    assert not app.state.player(RED).uses


def test_a_use_told_while_a_roll_was_missing_goes_to_its_own_turn(app):
    app.begin(4)
    roll(app, 4, 7)  # Blue's 5 was missed, so the 7 is White's
    app.tap("use:2", "tile:thorolf", "turn", "change:3", "insert:5")
    assert app.rolls() == [4, 5, 7]
    assert app.view.head.moment(1).state.player(BLUE).tile == "thorolf"
    app.tap("undo")
    assert (app.rolls(), app.state.player(BLUE).tile) == ([4, 7], "thorolf")


def test_a_use_out_of_turn_finds_its_turn_once_the_missed_roll_is_in(app):
    app.begin(4)
    roll(app, 7, 7, 7)  # one was missed, so Orange is on turn
    app.tap("card:4", "use-anyway", "tile:thorolf")
    roll(app, 7)
    app.tap("turn", "change:4", "insert:7")
    assert app.state.player(ORANGE).used_in == 4


def test_a_use_before_the_roll_stays_there_when_the_missed_roll_comes(app):
    app.begin(4, e.Hold(ORANGE, "kaja"), e.Hold(WHITE, "ryan"))
    roll(app, 7, 7)  # one was missed, so Orange rolls next
    app.tap("card:4", "use-anyway", "tile:hilda", "done")
    roll(app, 5)
    app.tap("turn", "change:5", "insert:7")
    assert (app.state.player(ORANGE).used_in, verdict(app.state)) == (4, None)


def test_a_building_told_while_a_roll_was_missing_is_not_left_a_round_early(app):
    app.begin(3, ISLE, e.Hold(WHITE, "ryan"))
    roll(app, 8, 8, 8, 5)  # one was missed, so Blue rolled the 5
    app.tap(f"card:{BLUE}", f"build:{BLUE}", "corner:0,0,N")
    assert app.state.roll.harvest.gains[BLUE - 1]
    app.tap("turn", "change:7", "insert:8")
    assert app.state.board.buildings[0, 0, "N"].seat == BLUE
    assert not app.state.roll.harvest.gains[BLUE - 1]


def test_a_table_that_is_catching_up_is_asked_about_a_number_that_may_have_been_blocked(app):
    app.begin(4, e.Numbers(WHITE, (5,)))
    roll(app, 7, 7, 7, 7, 4, 5, 9)
    app.tap("answer:use-keep", "answer:when-1", "answer:use-exchange", "tile:thorolf")
    assert "For the 5 | For the 9" in app.words


def test_a_table_that_is_in_time_is_not(app):
    app.begin(4, e.Numbers(WHITE, (5,)))
    roll(app, 7, 5, 9)
    app.tap("answer:use-exchange", "tile:thorolf")
    assert app.view.snapshot.when is None


def test_an_open_question_outlives_a_restart(tmp_path):
    with closing(App(tmp_path)) as app:
        hilda_exchanged_for_thorolf_on_the_9(app)
    with closing(App(tmp_path)) as app:
        assert "For the 4 | For the 9" in app.words
        app.tap("answer:when-1")
    with closing(App(tmp_path)) as app:
        assert app.view.snapshot.when is None
        roll(app, 7)
        assert THOROLF_ACTS in app.words


def test_a_tile_kept_in_a_turn_that_has_just_passed_is_ready_again(app):
    app.begin(4, e.Hold(BLUE, "kaja"))
    roll(app, 7)
    app.tap("use:2", "answer:keep", "card:1", "since:asla")
    assert (app.state.player(RED).used_in, app.state.turn) == (1, 2)


def test_a_tile_that_was_taken_late_can_be_used_late(app):
    app.begin(3)
    roll(app, 7, 4, 7, 7)
    app.tap("call:earlier", "answer:use-exchange", "tile:stina", "card:3", "since:stina")
    assert app.state.player(WHITE).used_in == 3


def test_thorolf_told_by_hand_acts_once_when_the_missed_roll_wakes_him(app):
    app.begin(3)
    roll(app, 7, 7)
    app.tap("card:1", "since:thorolf")
    roll(app, 7)  # White's roll was missed, so this is Red's
    app.tap("card:1", "use-anyway", "answer:keep", "turn", "change:6", "insert:7")
    assert app.rolls() == [7, 7, 7, 7]
    assert (app.state.player(RED).uses["thorolf"], owes(app, RED)) == (1, None)
