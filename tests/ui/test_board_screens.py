"""Entering the board, and keeping it up to date."""

import math
import random

import pytest

from companion.rules import events as e
from companion.rules.island import maps
from tests.support import BLUE, ISLE, MIDDLE, RED, WHITE

pytestmark = pytest.mark.slow


def lettered(shape, seed, tip):
    """A random island with its tokens in letter order, and the place of token A."""
    terrains = {land.hex: land.terrain for land in maps.deal(shape, random.Random(seed).shuffle)}
    numbers = maps.with_tokens(shape, terrains, tip)
    return [e.Land(place, terrain, numbers.get(place)) for place, terrain in terrains.items()], next(
        iter(numbers)
    )


@pytest.mark.parametrize("seed", range(20))
def test_a_base_board_is_copied_in_25_taps_or_fewer(app, seed):
    desert = next(land.hex for land in lettered(maps.BASE, seed, (0, -2))[0] if land.terrain == "desert")
    lands, token_a = lettered(
        maps.BASE, seed, desert if desert in maps.BASE.tips else maps.BASE.tips[seed % 6]
    )
    app.begin()
    app.tap("menu", "board")
    for land in lands:
        if "by-hand" not in app.targets:
            app.tap(f"terrain:{land.terrain}")
    app.tap("hex:{},{}".format(*token_a), "done")
    assert list(app.state.board.lands.values()) == lands
    assert app.taps <= 22


def test_a_slip_in_copying_is_undone(app):
    app.begin()
    app.tap(
        "menu", "board", "terrain:forest", "terrain:hills", "deal", "step-back", "step-back", "terrain:desert"
    )
    assert list(app.view.place.draft.terrains.values()) == ["forest", "desert"]


@pytest.mark.parametrize(("players", "hexes"), [(3, 19), (6, 30)])
def test_a_dealt_board_and_one_tap_for_each_starting_settlement(app, players, hexes):
    app.begin(players)
    app.tap("menu", "board", "deal", "done")
    corners = [name for name in app.targets if name.startswith("corner:")][::5][: 2 * players]
    app.tap(*corners[:-1])
    assert "Red: tap your second settlement, and take your helper: Asla." in app.words
    app.tap(corners[-1])
    board, seats = app.state.board, list(app.state.seats)
    assert (len(board.lands), app.screen) == (hexes, "Table")
    assert [building.seat for building in board.buildings.values()] == seats + seats[::-1]


@pytest.mark.parametrize("shape", [maps.BASE, maps.LARGE])
@pytest.mark.parametrize("degrees", [0, 30])
def test_a_finger_17_pixels_off_still_hits_its_corner(app, shape, degrees):
    app.begin(4, e.LayBoard(maps.deal(shape, random.Random(1).shuffle)), e.TurnMap(degrees))
    app.tap("build:1")
    scene = app.scene()
    for target in (target for target in scene.targets if target.snaps):
        x, y = target.rect.centre
        around = {scene.hit(x + 17 * math.cos(way), y + 17 * math.sin(way)).id for way in range(7)}
        assert around == {target.id}


def test_a_large_map_zooms_before_it_builds(app):
    app.begin(4, e.LayBoard(tuple(e.Land((q, r), "fields", 5) for q in range(12) for r in range(8))))
    app.tap("build:1", "corner:5,4,N")
    assert app.state.board.buildings == {}
    app.tap("corner:5,4,N")
    assert list(app.state.board.buildings) == [(5, 4, "N")]


def test_a_settlement_a_city_and_a_knight_are_two_taps_each(app):
    app.begin(4, ISLE, e.Roll(total=4), e.Decline(WHITE))
    app.tap("build:1", "corner:0,0,N", "build:1", "corner:0,0,N", "knight:1", "hex:0,-1")
    board = app.state.board
    assert (board.buildings[MIDDLE].piece, board.robber, app.state.player(RED).knights) == (
        "city",
        (0, -1),
        1,
    )
    assert app.screen == "Table"


def test_after_a_7_the_robber_is_one_tap_after_thorolf(app):
    app.begin(5, ISLE)
    app.throw(3, 4)
    assert "hex:0,0" not in app.targets
    app.tap("answer:keep", "hex:0,0")
    assert app.state.board.robber == (0, 0)


def test_anything_can_be_moved_removed_or_renumbered_and_the_board_dropped(app):
    app.begin(4, ISLE, e.Build(BLUE, "city", MIDDLE))
    app.tap("menu", "board", "tool:move", "corner:0,0,N", "corner:0,0,S", "tool:remove", "corner:0,0,S")
    app.tap("tool:hex", "hex:0,0", "token:11", "done")
    board = app.state.board
    assert [(corner, built.seat, built.piece) for corner, built in board.buildings.items()] == [
        ((0, 0, "S"), BLUE, "settlement")
    ]
    assert board.lands[0, 0].number == 11
    app.tap("drop")
    assert {"build:1", "knight:1"} & set(app.targets) == set()


def test_a_breach_of_the_distance_rule_stands_with_a_warning(app):
    app.begin(4, ISLE, e.Build(BLUE, "city", MIDDLE))
    app.tap("build:1", "corner:0,-1,S")
    assert (len(app.state.board.buildings), "next to another building" in app.words) == (2, True)


def test_hilda_is_quiet_on_a_roll_that_pays_and_i_got_some_offers_the_missing_building(app):
    app.begin(4, ISLE, e.Build(WHITE, "settlement", (0, 0, "S")))
    app.throw(2, 3)
    assert (app.heard, "numbers:3" in app.targets) == ([], True)
    app.throw(4, 5)
    app.tap("answer:got-some", "answer:way-on", "corner:0,-1,N")
    assert app.state.board.buildings[0, -1, "N"].seat == WHITE


def test_reaching_the_target_offers_to_end_the_game(app):
    app.begin(4, ISLE, e.Points(BLUE, 7))
    app.tap("card:2", "points", "road", "other_points:more", "done")
    assert "answer:end" not in app.targets  # a game is won in the winner's own turn
    app.play(e.Turn(BLUE))
    app.tap("answer:end", "skip")
    assert (app.screen, app.state.winner) == ("GameOver", BLUE)


def test_a_throw_while_the_board_is_laid_out_counts_only_on_a_tap(app):
    app.begin()
    app.tap("menu", "board")
    app.throw(3, 4)
    app.tap("deal", "done")
    app.throw(4, 5)
    assert (app.rolls(), "9: not counted" in app.words) == ([], True)
    app.tap("count")
    assert (app.rolls(), app.screen) == ([9], "Table")


def test_a_board_added_in_mid_game_loses_no_roll(app):
    app.begin(4, e.Roll(total=4))
    app.tap("menu", "board")
    app.throw(3, 4)
    assert app.rolls() == [4, 7]


def test_gregor_asks_for_his_building_until_it_is_entered(app):
    app.begin(4, ISLE, e.Hold(RED, "gregor"), e.Knights(RED, 1), e.Roll(total=5), e.Decline(WHITE))
    app.tap("use:1", "answer:keep")
    assert ("what did Gregor build?" in app.words, "Used" in app.words) == (True, True)
    app.tap("answer:build", "corner:0,0,N")
    assert ("what did Gregor build?" in app.words, app.state.board.buildings[MIDDLE].seat) == (False, RED)


def test_a_paired_digur_is_not_told_to_act_before_a_roll(app):
    app.begin(5, ISLE, e.Hold(4, "digur"), e.Build(4, "city", MIDDLE), e.Robber((0, 0)), e.Roll(total=9))
    app.play(e.Decline(WHITE), e.Use(RED), e.Flip(RED))
    assert "Send the robber to the desert. Take 1 lumber." in app.words
