"""The table's two voices, the steps of a 7, and what stays off the screen."""

import pytest

from companion.devices.tower import TowerReport
from companion.rules import events as e
from companion.rules.report import report
from tests.support import BLUE, GREEN, ISLE, MIDDLE, RED, WHITE


def is_calling(app):
    return "answer:close" in app.targets


def test_the_strip_stays_where_it_is_and_the_rollers_use_is_one_tap_away(app):
    app.begin()
    strip = app.targets["roll:8"]
    app.throw(4, 5)
    assert is_calling(app)
    assert app.targets["roll:8"] == strip
    app.tap("use:1")
    assert app.state.player(RED).owes


def test_a_calls_buttons_keep_their_places(app):
    app.begin(5)
    app.throw(4, 5)
    first = app.targets
    app.tap("answer:use-keep")
    app.throw(2, 2)
    for name in ("answer:use-exchange", "answer:got-some", "answer:skip", "answer:close"):
        assert app.targets[name] == first[name]
    app.throw(3, 4)
    assert app.targets["answer:keep"] == first["answer:use-keep"]
    assert app.targets["answer:exchange"] == first["answer:use-exchange"]


@pytest.mark.parametrize(("dice", "button"), [((4, 5), "call:hilda-3"), ((3, 4), "call:owes-5")])
def test_an_unanswered_call_folds_onto_its_card_and_one_tap_reopens_it(app, dice, button):
    app.begin(5)
    app.throw(*dice)
    due = report(app.state)["prompts"]
    app.wait(19)
    assert is_calling(app)
    app.wait(2)
    assert not is_calling(app)
    assert report(app.state)["prompts"] == due
    app.tap(button)
    app.wait(19)
    assert is_calling(app)


def test_the_next_roll_calls_again(app):
    app.begin()
    app.throw(4, 5)
    app.tap("answer:close")
    app.throw(4, 5)
    assert is_calling(app)


def test_a_call_does_not_fold_while_another_screen_hides_it(app):
    app.begin()
    app.throw(4, 5)
    app.tap("card:1", "rename")
    app.wait(60)
    app.tap("back", "back")
    app.wait(10)
    assert is_calling(app)


def test_a_7_shows_discards_then_the_robber_and_invites_no_helper(app):
    app.begin(4, e.Hold(RED, "stina"))
    app.throw(3, 4)
    assert "more than 7 cards discards half. | 2 | Red moves the robber" in app.words
    assert "may use" not in app.words
    assert "use:1" in app.targets
    assert {"kind": "own_turn", "seat": RED} in report(app.state)["prompts"]


def test_thorolf_comes_first_and_the_other_steps_outlast_his_call(app):
    app.begin(5)
    app.throw(3, 4)
    assert "1 | More than 7 cards: keep them all" in app.words
    assert "3 | Red moves the robber" in app.words
    app.tap("answer:keep")
    assert "all but Green discard half" in app.words


def test_once_the_robber_is_placed_the_helper_is_offered(app):
    app.begin(4, ISLE)
    app.throw(3, 4)
    app.tap("hex:0,0")
    assert ("The robber moves: " in app.words, "Red may use Asla" in app.words) == (True, True)


def test_a_sleeping_thorolf_says_so_on_a_7(app):
    app.begin(4, e.Roll(total=4), e.Use(RED), e.Exchange(RED, "thorolf"), e.Roll(total=7))
    app.tap("card:1")
    assert "Asleep until your next turn" in app.words


@pytest.mark.parametrize("taps", [["card:3"], ["offer:kaja"], ["menu", "fix"], ["card:1", "hold"]])
def test_a_total_tapped_on_a_screen_that_was_left_open_is_a_roll(app, taps):
    app.begin()
    spot = app.targets["roll:9"].centre
    app.tap(*taps)
    app.now += 30
    app.scene()
    app.press(*spot)
    assert app.rolls() == [9]
    assert app.state.player(WHITE).numbers == set()


def test_a_rethrow_is_offered_only_seconds_after_a_roll_and_otherwise_in_history(app):
    app.begin()
    app.throw(2, 3)
    app.throw(4, 5, after=60)
    assert "answer:rethrow" not in app.targets
    app.tap("menu", "history", "answer:rethrow")
    assert app.rolls() == [9]


def test_a_knight_is_the_cards_own_whoever_rolled(app):
    app.begin(4, ISLE, e.Roll(total=4), e.Decline(WHITE))
    app.tap("card:2", "knight:2", "hex:0,0")
    assert [player.knights for player in app.state.players] == [0, 1, 0, 0]


def test_the_tools_that_edit_the_map_are_not_beside_build(app):
    app.begin(4, ISLE)
    app.tap("card:2", "build:2")
    assert [name for name in app.targets if name.startswith(("tool:", "drop", "seat:"))] == ["tool:fog"]


def test_payouts_stay_on_screen_during_a_call(app):
    app.begin(4, ISLE, e.Build(BLUE, "city", MIDDLE))
    app.throw(2, 3)
    assert is_calling(app)
    assert "+2" in app.words


def test_the_paired_player_can_win_without_a_roll_of_their_own(app):
    app.begin(5, ISLE, e.Points(4, 10), e.Roll(total=4), e.Decline(WHITE))
    assert "answer:end" in app.targets


def test_each_waiting_question_is_reached_in_turn(app):
    app.begin(5, ISLE, e.Hold(GREEN, "ryan"), e.Points(RED, 10), e.Points(4, 10), e.Roll(total=7))
    reached = set()
    for _ in range(3):
        [waiting] = [name for name in app.targets if name.startswith("call:")]
        reached.add(waiting)
        app.tap(waiting)
    assert reached == {"call:robber", "call:won-1-10", "call:won-4-10"}


@pytest.mark.parametrize(("link", "chip"), [("searching", "No tower"), ("off", "Tower off")])
def test_a_missing_tower_is_mentioned_only_once_it_is_known(app, link, chip):
    app.begin()
    app.pretend(TowerReport(link=link))
    assert chip not in app.words
    app.pretend(TowerReport(link=link, is_known=True))
    assert chip in app.words


@pytest.mark.parametrize(
    ("players", "events", "tile", "note", "applies"),
    [
        (4, [], "kaja", "pirate", False),
        (4, [ISLE], "kaja", "pirate", True),
        (4, [], "ryan", "does not roll", False),
        (5, [], "ryan", "does not roll", True),
    ],
)
def test_a_note_shows_only_in_a_game_that_it_applies_to(app, players, events, tile, note, applies):
    app.begin(players, *events)
    app.tap(f"offer:{tile}")
    assert (note in app.words) == applies
