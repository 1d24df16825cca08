"""One main thing on each screen: a player's page, six players, the exchange, set-up and the layout."""

import random

import pytest

from companion.rules import events as e
from companion.rules.tiles import TILES, answers_rolls
from kivy_ui.gallery.props import lay_board
from kivy_ui.scene.marks import Picture, Text
from tests.support import BLUE, ISLE, MIDDLE, ORANGE, RED, WHITE

FOUR = "colour:red", "colour:blue", "colour:white", "colour:orange"


def largest(app):
    answers = {name: rect for name, rect in app.targets.items() if name != "about"}
    return max(answers, key=lambda name: answers[name].w * answers[name].h)


def test_the_largest_answer_on_a_players_page_is_the_likely_one(app):
    app.begin(4, e.Offer(("thorolf", "diara", "ryan", "kaja")), e.Numbers(WHITE, (5,)))
    app.roll(5)
    app.tap("card:1")
    assert largest(app) == "use-keep"
    app.roll(5)
    assert largest(app).startswith("since:")
    labels = [
        mark.text for mark in app.scene().marks if isinstance(mark, Text) and mark.text.startswith("I ")
    ]
    assert len(labels) == len(set(labels)) == 2
    app.tap("since:asla")
    assert (app.state.player(RED).moon, app.state.player(RED).used_in) == (True, 1)


def test_a_player_on_turn_can_say_that_it_was_in_their_last_turn(app):
    app.begin(4, e.Numbers(WHITE, (5,)))
    app.roll(5, 5, 5, 5, 5)
    app.tap("card:1", "last-turn", "since:kaja")
    assert (app.state.player(RED).tile, "use:1" in app.targets) == ("kaja", True)


def test_six_players_see_only_the_buttons_of_the_two_on_turn_and_the_others_are_a_tap_away(app):
    app.begin(6, e.Hold(BLUE, "kaja"), e.Hold(WHITE, "stina"))
    lay_board(app)
    app.roll(8)
    buttons = {name for name in app.targets if name.startswith(("use:", "build:", "knight:"))}
    assert buttons == {f"{button}:{seat}" for button in ("use", "build", "knight") for seat in (RED, ORANGE)}
    assert ("then Orange (paired)" in app.words, "My numbers" in app.words) == (True, False)
    for seat in app.state.seats:
        for tool in ("build", "knight"):
            app.tap(f"card:{seat}", f"{tool}:{seat}")
            assert (app.view.place.tool, app.view.place.seat) == (tool, seat)
            app.tap("back", "back")


def test_a_payout_lies_above_the_face_and_a_robbed_yield_is_no_minus(app):
    app.begin(4, ISLE, e.Build(RED, "settlement", MIDDLE), e.Hold(WHITE, "stina"), e.Robber((0, 0)))
    app.roll(9)
    scene = app.scene()
    payout = next(mark.rect for mark in scene.marks if isinstance(mark, Text) and mark.text == "+1")
    assert payout.y + payout.h <= next(piece.rect.y for piece in scene.pieces if piece.key == "tile:asla")
    app.roll(5)
    assert "−" not in app.words


@pytest.mark.parametrize("tile", [tile for tile in TILES if not answers_rolls(tile)])
def test_a_tap_on_use_says_what_to_do(app, tile):
    app.begin(4, e.Hold(RED, tile), e.Numbers(WHITE, (5,)))
    app.roll(5)
    app.tap("use:1")
    assert f"Red uses {TILES[tile].name} | {TILES[tile].gist}" in app.words
    app.tap("about")
    assert TILES[tile].effect in app.words


def test_with_a_board_digur_names_the_resource_of_the_hex_that_the_robber_has_just_left(app):
    app.begin(4, ISLE, e.Hold(RED, "digur"), e.Hold(WHITE, "stina"), e.Robber((0, -1)))
    app.roll(5)
    app.tap("use:1")
    assert "Send the robber to the desert. Take 1 ore." in app.words


def test_keep_is_the_pickers_largest_button_and_a_tile_is_taken_from_its_full_text(app):
    app.begin(4)
    app.roll(4)
    app.tap("answer:use-exchange")
    assert (largest(app), "Take any 1 resource from the bank." in app.words) == ("answer:keep", True)
    app.tap("about:gregor")
    assert TILES["gregor"].effect in app.words
    app.tap("tile:gregor")
    assert (app.screen, app.state.player(WHITE).tile) == ("Table", "gregor")


def test_lots_can_fall_on_anyone_and_keep_the_order_of_the_seats(app):
    random.seed(1)
    app.tap(*FOUR)
    orders = set()
    for _draw in range(25):
        app.tap("starts:random")
        colours = [player.colour for player in app.view.draft.players]
        assert f"{colours[0].title()} starts" in app.words
        orders.add(" ".join(colours))
        app.tap("back")
    assert len(orders) == 4
    assert all(order in "red blue white orange red blue white" for order in orders)


def test_the_deal_shows_the_rule_for_five_and_has_four_buttons(app):
    app.tap(*FOUR, "colour:green", "starts:red")
    assert "10 points · Paired players" in app.words
    buttons = {name for name in app.targets if ":" not in name} - {"back"}
    assert buttons == {"options", "more", "begin-board", "begin"}


@pytest.mark.parametrize("board", [[], [ISLE]])
def test_a_reopened_game_shows_how_to_set_it_up_and_a_roll_goes_on_from_there(app, board):
    app.begin(3, *board, e.Offer(("kaja", "ryan")), e.Hold(BLUE, "yngvi", "moon"), e.Roll(total=7))
    app.begin(4)
    app.tap("menu", "games", "game:1", "reopen:1")
    for words in ("Yngvi", "moon side", "Ryan", "Kaja", "Next to roll: Blue"):
        assert words in app.words
    app.tap("roll:7")
    assert (app.screen, app.rolls()) == ("Table", [7, 7])


def test_only_corners_that_keep_the_distance_are_marked(app):
    app.begin(4, e.LayBoard((e.Land((0, 0), "forest", 5),)), e.Build(BLUE, "settlement", MIDDLE))
    app.tap("build:1")
    dots = {mark.rect.centre for mark in app.scene().marks if isinstance(mark, Picture) and mark.rect.w < 15}
    marked = {
        name
        for name, rect in app.targets.items()
        if any(abs(complex(*rect.centre) - complex(*dot)) < 1 for dot in dots)
    }
    assert marked == {"corner:0,0,S", "corner:-1,1,N", "corner:0,1,N"}


def test_five_numbers_are_one_row_of_history(app):
    app.begin(4)
    app.tap("answer:numbers", *(f"number:{number}" for number in (3, 5, 8, 9, 10)), "done", "turn")
    assert app.words.count("collects on") == 1
    assert "White collects on: 3 5 8 9 10" in app.words


def test_backup_is_in_the_menu_with_no_stick_and_says_what_to_plug_in(app):
    app.pretend_machine(sticks=())
    app.tap("menu", "stick")
    assert ("Plug a USB stick into any free socket" in app.words, "backup" in app.targets) == (True, False)


def test_the_line_says_what_was_just_built_and_where(app):
    lands = e.Land((0, 0), "forest", 9), e.Land((0, -1), "hills", 5)
    app.begin(4, e.LayBoard(lands), e.Numbers(WHITE, (9,)), e.Roll(total=9))
    app.tap("build:1", "corner:0,0,N")
    assert "Red builds a settlement (5, 9)" in app.words


def test_a_helper_that_wakes_with_the_paired_turn_has_its_button_after_that_roll(app):
    app.begin(
        6, e.Offer(("stina",)), e.Numbers(WHITE, (5,)), e.Roll(total=5), e.Use(RED), e.Exchange(RED, "stina")
    )
    app.roll(5, 5)
    assert ("use:1" in app.targets, "Asleep for now" in app.words) == (False, True)
    app.roll(5)
    app.tap("card:1")
    assert "sleep" not in app.words
    app.tap("back", "use:1")
    assert (app.state.player(RED).owes, app.view.head.event.anyway) == (True, False)


def test_the_map_of_a_game_that_is_set_up_again_opens_large(app):
    app.begin(4)
    lay_board(app)
    app.play(e.LongestRoad(BLUE))
    app.tap("menu", "fix", "layout", "map")
    assert "Longest road | Blue" in app.words
