"""The table's prompts and gestures, by taps on the screens' own targets."""

import pytest

from companion.announcer import lights
from companion.devices.signals import DiceFell, DiceRead, Press
from companion.devices.tower import TowerReport
from companion.rules import events as e
from companion.rules.report import report
from companion.rules.tiles import TILES
from kivy_ui.intents import ChangeSettings
from tests.support import BLUE, GREEN, RED, WHITE


def held(app, seat):
    player = report(app.state)["players"][seat - 1]
    return player["helper"], player["side"], player["owes"]


def test_a_four_player_game_starts_in_six_taps_and_earlier_throws_are_only_shown(app):
    app.tap("colour:green", "colour:red", "colour:white", "colour:blue")
    app.throw(4, 5)
    assert "Thrown: 9" in app.words
    app.tap("starts:white", "begin")
    assert (app.taps, app.screen, app.state.rolls, len(app.state.offer)) == (6, "Table", 0, 4)
    assert [player.colour for player in app.state.players] == ["white", "blue", "green", "red"]


def test_names_are_typed_on_screen_and_the_table_may_deal_its_own_offer(app):
    app.tap(
        "colour:red", "colour:blue", "colour:white", "starts:red", "card:1", "key:e", "key:v", "key:a", "done"
    )
    app.tap("more", "own-offer")
    assert "done" not in app.targets
    app.tap("tile:kaja", "tile:ryan", "tile:carla", "done", "begin")
    assert (app.state.player(RED).name, app.state.offer) == ("Eva", ("ryan", "kaja", "carla"))


def test_joining_a_game_under_way(app):
    app.tap("colour:red", "colour:blue", "colour:white", "starts:red", "more", "join")
    app.tap("tile:hilda", "side:moon", "tile:thorolf", "tile:asla")
    app.tap("tile:yngvi", "tile:kaja", "tile:carla", "done", "seat:3")
    assert (app.state.offer, "undo" in app.targets) == (("yngvi", "kaja", "carla"), False)
    app.throw(3, 4)
    assert (report(app.state)["turn"]["seat"], held(app, BLUE)) == (
        WHITE,
        ("thorolf", "moon", "must_exchange"),
    )


def test_use_and_then_keep_or_exchange_is_two_taps(app):
    app.begin()
    app.throw(3, 4)
    app.tap("use:1", "answer:keep")
    app.throw(3, 4)
    app.tap("use:2", "tile:kaja")
    assert [held(app, seat) for seat in (RED, BLUE)] == [("asla", "moon", None), ("kaja", "sun", None)]


def test_hilda_and_thorolf_each_sound_once_and_mute_silences_them(app):
    app.begin(5)
    app.throw(2, 3)
    app.tap("menu", "back", "answer:skip", "undo")
    app.throw(3, 4)
    assert app.heard == ["hilda", "thorolf"]
    app.tap("mute")
    app.throw(2, 3)
    assert app.heard == ["hilda", "thorolf"]


def test_speech_names_the_player_and_the_helper(app):
    app.begin(5, e.Rename(GREEN, "Eva", "green"))
    app.do(ChangeSettings({"sound.speech": True}))
    app.throw(3, 4)
    assert app.heard == [("thorolf", "Eva: Thorolf")]


def test_a_learned_number_is_silent_and_can_be_removed(app):
    app.begin()
    app.throw(4, 5)
    app.tap("answer:got-some")
    app.throw(4, 5)
    assert app.heard == ["hilda"]
    app.tap("card:3", "numbers", "number:9", "back", "back")
    assert "White | Nothing from the 9?" in app.words


def test_whoever_takes_hilda_is_offered_their_numbers_once(app):
    app.begin(4, e.Hold(WHITE, "thorolf"))
    app.throw(2, 3)
    app.tap("use:1", "tile:hilda", "number:6", "number:10", "done")
    assert app.screen == "Table"
    assert app.state.player(RED).numbers == {6, 10}


def test_use_hilda_exchange_her_and_undo_both(app):
    app.begin()
    app.throw(4, 5)
    app.tap("answer:use-exchange", "tile:kaja", "undo", "undo")
    assert "White | Nothing from the 9?" in app.words
    app.tap("answer:use-keep")
    assert held(app, WHITE) == ("hilda", "moon", None)


def test_an_unanswered_thorolf_is_called_if_kept(app):
    app.begin(5)
    app.throw(3, 4)
    app.throw(3, 4)
    assert ("Kept Thorolf?" in app.words, app.heard) == (True, ["thorolf", "thorolf"])
    app.tap("answer:keep")
    assert held(app, GREEN) == ("thorolf", "moon", "must_exchange")


def test_every_choice_that_is_owed_waits_on_its_card(app):
    app.begin(6, e.Roll(total=7), *(e.Use(seat, anyway=True) for seat in (1, 2, 3, 4, 6)))
    app.tap("answer:close")
    assert {f"call:owes-{seat}" for seat in range(1, 7)} <= set(app.targets)


def test_a_rethrow_is_one_tap_and_gives_thorolf_back(app):
    app.begin(5)
    app.throw(3, 4)
    app.throw(4, 4, after=4)
    app.tap("answer:rethrow")
    assert (app.rolls(), held(app, GREEN)) == ([8], ("thorolf", "sun", None))


def test_whose_turn_it_is_takes_two_taps(app):
    app.begin()
    app.throw(2, 3)
    app.tap("card:3", "my-turn:last")
    assert "White's turn" in app.words


def test_a_late_use_and_a_tile_caught_up_from_the_card(app):
    app.begin()
    app.tap("card:2", "use-anyway", "answer:keep", "card:1", "hold", "side:moon", "tile:kaja")
    assert [held(app, seat) for seat in (RED, BLUE)] == [("kaja", "moon", None), ("yngvi", "moon", None)]
    assert (app.screen, "asla" in app.state.offer) == ("Table", True)


def test_a_refusal_says_why_and_offers_the_way_on(app):
    app.begin()
    app.receive(Press("seat_2", app.now))
    assert "Blue: Yngvi can only be used in your own turn." in app.words
    app.tap("answer:way-on")
    app.receive(Press("seat_2", app.now))
    assert held(app, BLUE) == ("yngvi", "moon", None)


def test_with_neither_hilda_nor_thorolf_rolls_may_stop_until_one_is_taken(app):
    app.begin(4, e.Hold(WHITE, "ryan"))
    assert "No need to enter rolls" in app.words
    app.tap("card:2", "use-keep", "card:2", "use-anyway", "tile:thorolf")
    assert "Who rolled last?" in app.words
    app.tap("answer:turn-2", "roll:7", "roll:7", "roll:7")
    assert app.heard == []
    app.tap("roll:7")
    assert app.heard == ["thorolf"]


@pytest.mark.parametrize("tile", TILES)
def test_every_tile_explains_itself(app, tile):
    app.begin(3)
    holder = app.state.holder(tile)
    app.tap(*[f"card:{holder}", "about"] if holder else [f"offer:{tile}"])
    assert TILES[tile].effect in app.words
    assert TILES[tile].notes in app.words


def test_rolls_by_touch_tower_and_button_are_undone_one_at_a_time(app):
    app.begin()
    app.tap("roll:4")
    app.throw(2, 3)
    app.receive(DiceRead(6, None, "buttons", app.now + 30))
    for left in ([4, 5], [4], []):
        app.tap("undo")
        assert app.rolls() == left
    app.tap("redo", "roll:app")
    assert app.state.rolls == 2


def test_a_throw_that_is_also_tapped_counts_once_and_can_be_counted_again(app):
    app.begin(4, e.Numbers(WHITE, (8,)))
    app.throw(4, 4)
    app.tap("roll:8")
    assert (app.rolls(), "counted once" in app.words) == ([8], True)
    app.tap("answer:new_roll")
    assert app.rolls() == [8, 8]


def test_a_toppled_die_corrects_by_itself_or_after_asking(app):
    app.begin()
    app.throw(2, 3)
    app.throw(2, 4, after=1, corrects=True)
    assert (app.state.rolls, app.state.roll.total) == (1, 6)
    app.tap("answer:use-keep")
    app.throw(3, 4, after=0.5, corrects=True)
    assert app.state.roll.total == 6
    app.tap("answer:correct")
    assert (app.state.rolls, app.state.roll.total, held(app, WHITE)) == (1, 7, ("hilda", "sun", None))


def test_dice_that_fell_ask_for_their_total_and_remind_once(app):
    app.begin()
    app.receive(DiceFell(app.now))
    for _ in range(30):
        app.now += 1
        app.touch_input.tick()
    assert ("What do they show?" in app.words, app.heard) == (True, ["ask"])
    app.tap("roll:7")
    assert (app.rolls(), "What do they show?" in app.words) == ([7], False)


@pytest.mark.parametrize("opened", [["menu"], ["offer:kaja"], ["card:1", "hold"], ["card:1", "rename"]])
def test_a_roll_under_another_screen_is_recorded_and_prompts_once(app, opened):
    app.begin()
    app.tap(*opened)
    app.throw(4, 5)
    assert app.rolls() == [9]
    assert app.heard == ["hilda"]
    assert app.words.count("Nothing from the 9?") + app.words.count("did the 9 bring you nothing?") == 1


def test_lights_blink_for_a_prompt_and_shine_for_a_usable_helper(app):
    app.begin(4, e.Roll(total=9))
    assert lights(app.state) == ["on", "off", "blink", "off"]


def test_a_thorolf_taken_for_hilda_and_recorded_late_still_answers_the_7(app):
    app.begin(4, e.Hold(BLUE, "hilda"), e.Roll(total=10), e.Roll(total=7))
    app.tap("card:2", "use-anyway", "tile:thorolf")
    assert "Blue | You must use Thorolf" in app.words


def test_undo_stays_under_the_finger_when_redo_appears(app):
    app.begin(4, e.Roll(total=4), e.Roll(total=5))
    place = app.targets["undo"]
    app.tap("undo")
    assert (app.targets["undo"], "redo" in app.targets) == (place, True)


@pytest.mark.parametrize("then", [e.Rethrow(), e.EndTurn(), e.Turn(RED)])
def test_rethrow_is_withdrawn_once_play_has_moved_on(app, then):
    app.begin(4, e.Roll(total=6), e.Roll(total=7), e.Roll(total=5))
    assert "answer:rethrow" in app.targets
    app.play(then)
    assert "answer:rethrow" not in app.targets


def test_the_frame_that_shows_a_roll_no_longer_shows_its_first_die(app):
    app.begin()
    app.pretend(TowerReport(half_roll=3))
    assert "3+?" in app.words
    app.throw(3, 5)
    assert "3+?" not in app.words
