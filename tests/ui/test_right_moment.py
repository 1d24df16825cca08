"""The screen urges no move that the rules forbid just then, drops none that is owed, and hides no call."""

import json
from contextlib import closing

import pytest

from companion.i18n import _, use_language
from companion.rules import events as e
from companion.store.games import StoredGames
from companion.store.record import encode, parse_record
from kivy_ui.intents import ChangeSettings, tell
from kivy_ui.screens.table.places import PlayerScreen
from kivy_ui.screens.table.presenters.player import page
from tests.support import BLUE, ISLE, MIDDLE, ORANGE, RED, WHITE, start
from tests.ui.conftest import App


def is_urged(app, seat):
    return any(choice.primary for choice in page(app.view, PlayerScreen(seat)).main)


@pytest.mark.parametrize("board", [[], [ISLE]])
def test_a_folded_thorolf_stays_the_first_step(app, board):
    app.begin(5, *board)
    app.roll(7)
    app.wait(21)
    assert "1 | Green, with Thorolf: keep more than 7 cards, or take any 1. | 2 | Everyone else" in app.words


def test_a_folded_hilda_keeps_the_line_until_somebody_else_acts(app):
    app.begin(4)
    app.roll(9)
    app.wait(21)
    assert ("White: Nothing from the 9?" in app.words, "may use" in app.words) == (True, False)
    app.tap("use:1", "answer:keep")
    assert "Nothing from the 9?" not in app.words


def test_the_paired_player_waits_for_the_roller_and_does_not_end_the_7(app):
    app.begin(5, e.Hold(5, "stina"))
    app.roll(7)
    app.tap(f"card:{ORANGE}")
    assert ("After Red's turn" in app.words, is_urged(app, ORANGE)) == (True, False)
    app.tap("use-keep")
    assert app.state.player(ORANGE).moon
    assert "discards half" in app.words


def test_the_roller_waits_for_the_7_to_be_settled(app):
    app.begin(4, ISLE)
    app.roll(7)
    assert not is_urged(app, RED)
    app.tap("hex:0,0")
    assert is_urged(app, RED)


@pytest.mark.parametrize(("tile", "why"), [("digur", "on the desert"), ("gregor", "no played Knight")])
def test_a_tile_that_can_do_nothing_says_why_and_is_recorded_quietly(app, tile, why):
    app.begin(4, ISLE, e.Hold(RED, tile), e.Hold(WHITE, "ryan"), e.Roll(total=4))
    app.tap("card:1")
    assert (why in app.words, is_urged(app, RED), "use-exchange" in app.targets) == (True, False, False)
    app.tap("use-anyway")
    assert app.state.player(RED).owes


def test_with_a_board_hilda_is_a_choice_that_spends_her(app):
    app.begin(4, ISLE, e.Build(WHITE, "settlement", MIDDLE))
    app.roll(4)
    assert "You may take" in app.call
    assert "Taking it uses Hilda" in app.call


@pytest.mark.parametrize("rollers_tile", ["asla", "thorolf"])
def test_digurs_hint_says_when_and_gives_no_order_in_anothers_turn(app, rollers_tile):
    setting = e.Hold(BLUE, "digur"), e.Hold(WHITE, "ryan"), e.Hold(RED, rollers_tile)
    app.begin(4, ISLE, *setting, e.Build(BLUE, "settlement", MIDDLE), e.Robber((0, 0)))
    app.roll(4)
    assert "Blue may use Digur at the start of their turn" in app.words
    assert "before you roll" not in app.words
    app.play(e.EndTurn())
    assert "chase it off before you roll" in app.words


def test_a_table_that_goes_on_tapping_rolls_gets_its_reminders(app):
    def uses_on_cards():
        return [name for name in app.targets if name.startswith("use:")]

    app.begin(4, e.Hold(WHITE, "ryan"))
    app.tap("roll:4", "roll:5")
    assert ("Blue may use Yngvi" in app.words, uses_on_cards()) == (True, ["use:2"])
    app.wait(200)
    assert ("No need to enter rolls" in app.words, len(uses_on_cards())) == (True, 4)


@pytest.mark.parametrize(("seconds", "is_asked"), [(20, False), (200, True)])
def test_such_a_table_is_not_asked_who_rolled_last(app, seconds, is_asked):
    app.begin(4, e.Hold(WHITE, "ryan"))
    app.tap("roll:4")
    app.wait(seconds)
    app.tap("use:1", "tile:thorolf")
    assert ("Who rolled last?" in app.words) == is_asked


@pytest.mark.parametrize(("rule", "shown"), [("special_build", True), ("paired", False)])
def test_the_special_building_phase_shows_in_play_and_leads_its_page(app, rule, shown):
    app.start(start(5, five_six=rule))
    assert ("special building: no helpers" in app.words) == shown
    app.tap("menu", "how-to-play", *["next"] * 6)
    assert ("After each turn comes the special building phase" in app.words) == shown


def test_a_tile_that_sleeps_has_no_use(app):
    app.begin(3, e.Numbers(WHITE, (4,)), e.Roll(total=4), e.Use(RED), e.Exchange(RED, "kaja"))
    app.roll(4, 4)
    assert ("Asleep for now" in app.words, "use:1" in app.targets) == (True, False)
    app.tap("card:1", "use-keep")
    assert app.state.player(RED).moon


@pytest.mark.parametrize(("at", "is_old"), [("2020-05-17T12:00:00", True), (None, False), ([1], False)])
def test_a_game_that_was_put_away_opens_on_its_date_and_who_rolls_next(tmp_path, at, is_old):
    text = f"{encode(start(5))}\n{json.dumps({'event': 'roll', 'total': 7, 'at': at})}"
    with closing(StoredGames(tmp_path, lambda: 0)) as games:
        games.import_game(*parse_record(text, tmp_path))
    with closing(App(tmp_path)) as app:
        assert (app.screen == "Layout") == is_old
        app.tap(*["done"] * is_old)
        assert ("Last played on 17 May 2020 | Next to roll: Blue" in app.words) == is_old
        assert ("discards half" in app.words) != is_old
        app.roll(9)
        assert "Nothing from the 9?" in app.call


@pytest.mark.parametrize("language", ["cs", "de"])
def test_a_rethrow_is_not_called_a_new_roll(language):
    use_language(language)
    assert _("Re-throw").split()[0] != _("A new roll").split()[0]


@pytest.mark.parametrize(
    "opened",
    [
        ["use:1"],
        ["menu"],
        ["menu", "how-to-play", "next"],
        ["menu", "board", "terrain:forest"],
        ["menu", "end"],
        ["menu", "games", "game:1"],
        ["card:1", "rename", "key:e"],
        ["card:1", "hold"],
    ],
    ids=" ".join,
)
@pytest.mark.parametrize("answer", [["answer:skip"], ["answer:use-exchange", "tile:kaja"], []], ids=str)
def test_a_call_shows_over_whatever_was_open_and_that_comes_back(app, opened, answer):
    app.begin(4, e.Roll(total=7))
    app.tap(*opened)
    was_open = app.view.stack
    app.roll(9)
    assert "White | Nothing from the 9?" in app.call
    app.tap(*answer)
    app.wait(0 if answer else 21)
    assert app.view.stack == was_open


def test_a_hardware_screen_that_was_forgotten_gives_way_to_the_game(app):
    app.begin(4, e.Roll(total=7))
    app.tap("menu", "hardware")
    for _trial in range(30):
        app.throw(2, 3, after=5)
    assert app.screen == "Hardware"
    app.roll(4, 9)
    assert (app.screen, app.rolls()) == ("Table", [7])
    app.tap("answer:count")
    assert "Nothing from the 9?" in app.call
    app.tap("answer:skip")
    app.roll(5)
    assert (app.screen, app.rolls()) == ("Table", [7, 9, 5])


def test_looking_at_a_past_game_leaves_tonights_running(app):
    app.begin(3, e.Roll(total=4), e.End(RED))
    app.begin(4, e.Numbers(WHITE, (8,)))
    app.tap("menu", "games")
    assert "reopen:1" not in app.targets
    app.tap("game:1")
    app.roll(8)
    assert "Red | wins" in app.words
    assert (app.view.snapshot.number, app.rolls()) == (2, [8])
    app.tap("more", "reopen:1")
    assert app.view.snapshot.number == 1


def test_her_numbers_are_chosen_on_a_screen_with_no_tokens_that_roll(app):
    app.begin(4)
    strip = [rect.centre for name, rect in app.targets.items() if name.startswith("roll:")]
    app.tap("answer:numbers", "number:3", "number:5", "number:8")
    assert {app.scene().hit(*spot).id for spot in strip} == {"done"}
    assert (app.state.player(WHITE).numbers, app.rolls()) == ({3, 5, 8}, [])


def test_two_rolls_of_one_total_are_told_apart_by_their_rollers(app):
    app.begin(4)
    app.roll(8, 8)
    app.tap("answer:use-keep")
    assert "Red | For the 8 | Blue | For the 8" in app.words


def test_a_break_outlives_a_restart_until_the_next_move(tmp_path):
    for is_a_break in (False, True, False):
        with closing(App(tmp_path)) as app:
            app.do(ChangeSettings({"screen.turn_clock": True}))
            if not app.view.has_game:
                app.begin(4, e.Roll(total=7))
            assert ("Break" in app.words) == is_a_break
            app.tap("roll:7" if is_a_break else "clock")


def test_two_players_exchanges_that_are_told_together_each_go_with_their_own_use(app):
    app.begin(4, e.Hold(WHITE, "kaja"), e.Offer(("ryan", "digur", "stina")))
    app.roll(4)
    app.play(e.Use(WHITE, anyway=True), e.Use(RED))
    app.roll(5)
    app.play(e.Exchange(RED, "ryan"))
    app.roll(6, 8, 9)
    app.play(e.Use(RED))
    app.do(tell(e.Exchange(WHITE, "digur"), e.Exchange(RED, "kaja")))
    assert [event.rolls_ago for event in app.view.snapshot.events[-2:]] == [4, None]
    assert [app.state.player(seat).tile for seat in (RED, WHITE)] == ["kaja", "digur"]
