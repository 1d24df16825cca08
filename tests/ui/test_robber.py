"""While the robber's place is not known, a roll that he could block is an unsure call."""

from contextlib import closing

import pytest

from companion.rules import events as e
from companion.rules.report import report
from kivy_ui import art
from tests.support import BLUE, ISLE, MIDDLE, RED, WHITE
from tests.ui.conftest import App

WHERE = "White | Where is the robber?"
DUE = "White | You may take any 1 resource"
HER_NUMBERS = e.Numbers(WHITE, (5, 8, 10))
SEAFARERS = e.Options("paired", "own_turn", 12, seafarers=True)
HER_HOUSE = e.Build(WHITE, "settlement", MIDDLE)


def verdict(app):
    call = report(app.state)["call"]
    return call["verdict"], call.get("missing")


def calls_on(app, *totals):
    """Which of these take the screen, if they are rolled in turn and ignored."""
    return [total for total in totals if app.roll(total) or app.call]


def test_before_any_7_her_numbers_are_silent(app):
    app.begin(4, HER_NUMBERS)
    assert calls_on(app, 5, 8, 9, 10) == [9]
    assert verdict(app) == ("cannot_apply", None)


@pytest.mark.parametrize(("taps", "calls"), [(["not_on_me"], []), (["robber:8"], [8]), ([], [5, 8, 10])])
def test_a_7s_last_step_settles_it_in_one_tap_or_none(app, taps, calls):
    app.begin(4, HER_NUMBERS)
    app.roll(7)
    assert "moves the robber" in app.words
    assert {"robber:5", "robber:8", "robber:10", "not_on_me"} <= set(app.targets)
    app.tap(*taps)
    assert calls_on(app, 5, 8, 10) == calls


def test_nothing_is_asked_of_a_holder_with_no_numbers(app):
    app.begin(4)
    app.roll(7)
    assert "not_on_me" not in app.targets


def test_a_learned_number_that_is_then_robbed_takes_the_screen_and_sounds(app):
    app.begin(4)
    app.roll(10)
    app.tap("answer:got-some")
    app.roll(7, 10)
    assert WHERE in app.call
    assert (verdict(app), app.heard) == (("unsure", "robber"), ["hilda", "hilda"])
    app.tap("robber:10")
    assert DUE in app.call
    assert (verdict(app), app.heard) == (("due", None), ["hilda", "hilda"])


@pytest.mark.parametrize(("answer", "calls"), [("not_on_me", []), ("robber:10", [10])])
def test_one_answer_to_the_unsure_call_ends_the_doubt_for_every_number(app, answer, calls):
    app.begin(4, HER_NUMBERS)
    app.roll(7, 8)
    areas = {
        name: rect.w * rect.h for name, rect in app.targets.items() if not name.startswith(("card", "turn"))
    }
    assert max(areas, key=areas.get) == "not_on_me"
    app.tap(answer)
    assert not app.call
    assert calls_on(app, 5, 8, 10) == calls


def test_using_her_after_the_answer_asks_nothing_more(app):
    app.begin(4, HER_NUMBERS)
    app.roll(8, 8, 5, 10)
    app.tap("numbers:3", "robber:10", "answer:use-exchange", "tile:stina")
    assert "For the" not in app.words
    assert app.state.player(WHITE).tile == "stina"


def test_a_late_answer_brings_back_the_call_that_it_makes_due(app):
    app.begin(4, HER_NUMBERS)
    app.roll(7, 8, 5)
    app.tap("robber:8")
    assert "So Hilda called on that 8" in app.words
    assert "call:earlier" in app.targets


def test_the_doubt_and_its_answer_outlive_a_restart_and_one_undo_takes_the_answer_back(tmp_path):
    with closing(App(tmp_path)) as app:
        app.begin(4, HER_NUMBERS)
        app.roll(7, 8)
    with closing(App(tmp_path)) as app:
        app.tap("not_on_me")
    with closing(App(tmp_path)) as app:
        assert not app.call
        app.tap("undo")
        assert WHERE in app.call


@pytest.mark.parametrize("rolls", [(7,), (4, 4, 4, 4, 4)], ids=["after a 7", "a Knight could not be told"])
def test_whoever_takes_hilda_in_mid_game_is_asked(app, rolls):
    app.begin(4, e.Hold(WHITE, "thorolf"), e.Hold(RED, "stina"))
    app.roll(*rolls)
    app.play(e.Use(RED), e.Exchange(RED, "hilda"), e.Numbers(RED, (6,)))
    app.wait(21)
    assert {"robber:6", "not_on_me"} <= set(app.targets)
    app.roll(4, 4, 4, 6)
    assert "Red | Where is the robber?" in app.call


def test_not_on_me_covers_numbers_that_were_told_since_the_7(app):
    app.begin(4)
    app.roll(7, 4)
    app.play(HER_NUMBERS)
    app.tap("answer:skip", "not_on_me")
    assert calls_on(app, 5, 8) == []


def test_what_one_holder_said_of_their_numbers_does_not_hold_for_the_next(app):
    app.begin(4, HER_NUMBERS, e.Numbers(BLUE, (8,)))
    app.roll(7)
    app.tap("not_on_me")
    app.play(e.Hold(BLUE, "hilda"))
    assert calls_on(app, 8) == [8]


def test_in_a_game_that_was_joined_his_place_is_not_known(app):
    app.begin(4, e.Turn(RED), HER_NUMBERS)
    assert calls_on(app, 8) == [8]


def test_digur_sends_him_to_the_desert(app):
    app.begin(4, HER_NUMBERS, e.Hold(BLUE, "digur"))
    app.roll(7)
    app.tap("robber:8")
    app.roll(5)
    app.tap("use:2", "answer:keep")
    assert calls_on(app, 5, 8, 10) == []


def test_a_digur_who_may_have_acted_before_the_last_7_leaves_that_number_in_doubt(app):
    app.begin(3, HER_NUMBERS, e.Hold(RED, "digur"))
    for answer in ("not_on_me", "robber:8"):
        app.roll(7)
        app.tap(answer)
    app.roll(5, 5)
    app.tap("use:1", "answer:keep")
    assert calls_on(app, 5, 8, 10) == [8]


@pytest.mark.parametrize(("first_answer", "calls"), [(["robber:8"], [8]), (["not_on_me"], []), ([], [5, 8])])
def test_the_pirate_leaves_him_where_he_is(app, first_answer, calls):
    app.begin(4, HER_NUMBERS, SEAFARERS)
    app.roll(7)
    app.tap(*first_answer)
    app.roll(7)
    app.tap("pirate")
    assert calls_on(app, 5, 8) == calls


def test_her_tokens_tell_a_knight_and_take_a_number_back(app):
    app.begin(4, HER_NUMBERS)
    assert "Hilda: my numbers | 5 | 8 | 10" in app.words
    app.tap("numbers:3", "robber:8")
    assert calls_on(app, 8, 5) == [8]
    app.tap("numbers:3", "left:8")
    assert calls_on(app, 8, 5) == []
    app.tap("numbers:3", "not-mine:5")
    assert "Nothing from the 5?" in app.call
    assert "Blocked?" not in app.words


def test_got_resources_on_a_blocked_number_ends_its_calls(app):
    app.begin(4, HER_NUMBERS, e.Blocked(WHITE, 8))
    app.roll(8)
    app.tap("answer:got-some")
    assert calls_on(app, 8) == []


def test_a_slip_on_got_resources_shows_when_the_number_next_comes_and_one_tap_takes_it_back(app):
    app.begin(4)
    app.roll(9)
    app.tap("answer:got-some")
    app.roll(7)
    app.tap("not_on_me")
    app.roll(9)
    assert "White collects on 9, so Hilda stays quiet" in app.words
    app.tap("answer:not-mine:9")
    assert "Nothing from the 9?" in app.call


def test_that_sign_shows_only_the_first_time(app):
    app.begin(4)
    app.roll(9)
    app.tap("answer:got-some")
    app.roll(9, 9)
    assert "stays quiet" not in app.words


@pytest.mark.parametrize(("tap", "is_due"), [("hex:0,0", True), ("hex:3,0", False), ("not_on_me", False)])
def test_with_a_board_the_unsure_call_asks_on_the_map(app, tap, is_due):
    app.load("robber-unknown")
    assert WHERE in app.call
    app.tap(tap)
    assert (DUE in app.call, bool(app.call)) == (is_due, is_due)


def test_a_number_that_pays_from_two_hexes_cannot_be_blocked_wholly(app):
    app.begin(4, ISLE, e.EditHex((0, -1), "mountains", 5), HER_HOUSE)
    assert calls_on(app, 7, 5, 6) == [6]


@pytest.mark.parametrize("rolls_before_the_answer", [(), (5,)])
def test_on_a_map_the_pirate_leaves_him_on_his_hex(app, rolls_before_the_answer):
    app.begin(4, ISLE, HER_HOUSE, e.Robber((0, 0)))
    app.roll(7, *rolls_before_the_answer)
    app.tap("pirate")
    app.roll(5)
    assert DUE in app.call
    assert app.state.board.robber == (0, 0)


def test_the_map_shows_where_he_last_stood(app):
    def robbers():
        return [
            mark.rect.centre
            for mark in app.scene().marks
            if getattr(mark, "svg", "") == art.drawing("signs/robber")
        ]

    app.begin(4, ISLE, e.Robber((0, 0)))
    app.roll(7, 7)
    [(x, y)] = robbers()
    assert app.scene().hit(x, y).id == "hex:0,0"


def test_a_knight_may_move_the_pirate(app):
    app.begin(4, ISLE, e.Robber((0, 0)))
    app.tap("knight:1", "pirate")
    assert (app.state.player(RED).knights, app.state.board.robber) == (1, (0, 0))


@pytest.mark.parametrize("setting", [(HER_NUMBERS,), (ISLE, HER_HOUSE)], ids=["no board", "a board"])
@pytest.mark.parametrize("answer", ["answer:got-some", "answer:use-keep"])
def test_a_knight_told_on_her_token_may_have_come_before_the_roll_or_after(app, setting, answer):
    app.begin(4, *setting)
    app.roll(5)
    app.tap("numbers:3", "robber:5")
    assert ("Nothing from the 5?" in app.call, verdict(app)) == (True, ("unsure", "knight"))
    app.tap(answer)
    assert "missing" not in app.words
    app.roll(5)
    assert DUE in app.call


@pytest.mark.parametrize("mend", ["correct:6", "strike"])
@pytest.mark.parametrize("rolls_since", [(), (4,)])
@pytest.mark.parametrize(
    ("setting", "answer"),
    [((HER_NUMBERS, e.Blocked(WHITE, 5)), "not_on_me"), ((ISLE, HER_HOUSE, e.Robber((0, 0))), "hex:2,1")],
    ids=["no board", "a board"],
)
def test_what_was_said_of_him_does_not_outlast_a_7_that_was_none(app, setting, answer, rolls_since, mend):
    app.begin(4, *setting)
    app.roll(7)
    line = app.view.head.line
    app.tap(answer)
    app.roll(*rolls_since)
    app.tap("turn", f"change:{line}", mend)
    assert calls_on(app, 5) == [5]


def test_a_board_that_is_added_after_a_7_does_not_put_him_back_on_the_desert(app):
    app.begin(4)
    app.roll(7)
    app.play(ISLE, HER_HOUSE)
    app.roll(5)
    assert WHERE in app.call
    app.tap("hex:0,0")
    assert DUE in app.call


def test_a_seafarers_map_with_no_desert_asks_where_he_starts(app):
    app.begin(4, SEAFARERS, e.LayBoard(ISLE.hexes[:3]), HER_HOUSE)
    assert calls_on(app, 5) == [5]


def test_dropping_the_board_keeps_his_number_in_doubt(app):
    app.begin(4, ISLE, HER_HOUSE, e.Robber((0, 0)), e.DropBoard())
    assert calls_on(app, 9, 5) == [5]


@pytest.mark.parametrize("order", [1, -1])
def test_he_follows_a_desert_that_was_entered_on_the_wrong_hex(app, order):
    app.begin(4, ISLE, HER_HOUSE)
    app.tap("menu", "board", "tool:hex")
    for place, terrain in [("0,-1", "desert"), ("2,1", "mountains")][::order]:
        app.tap(f"hex:{place}", f"terrain:{terrain}", "done")
    assert app.state.board.robber == (0, -1)


def test_a_robber_who_was_moved_stays_when_a_hex_is_mended(app):
    app.begin(4, ISLE, e.Robber((0, 0)))
    app.tap("menu", "board", "tool:hex", "hex:0,0", "terrain:hills")
    assert app.state.board.robber == (0, 0)


def test_a_painted_map_asks_for_its_missing_numbers(app):
    app.begin(4, SEAFARERS)
    app.tap("menu", "board", "brush:forest", "hex:0,0", "hex:1,0", "numbers", "token:5", "done")
    assert (app.screen, "Numbers still missing: 1" in app.words) == ("MapPainter", True)
    app.tap("leave-blank")
    assert app.state.board


def test_a_hex_with_no_number_makes_the_call_unsure_and_its_number_holds_for_the_open_roll(app):
    app.begin(4, ISLE, e.EditHex((0, 0), "forest"), HER_HOUSE)
    assert "has no number" in app.words
    app.roll(8)
    assert verdict(app) == ("unsure", "token")
    assert "no building" not in app.call
    app.tap("answer:token", "token:8", "done")
    assert (app.call, app.state.roll.harvest.gains[WHITE - 1]) == ("", {"lumber": 1})
