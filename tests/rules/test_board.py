"""Production, points, and what the board says of each helper."""

import random
from collections import Counter

import pytest

from companion.rules import board
from companion.rules import events as e
from companion.rules.island import maps
from companion.rules.island.geometry import adjacent_corners, corners_of, hexes_at, neighbours
from companion.rules.report import report
from kivy_ui.screens.table.presenters.advice import advice, why_nothing
from tests.support import BLUE, ISLE, MIDDLE, RED, WHITE, Table, refusal


@pytest.fixture
def table():
    table = Table()
    table.add(ISLE, e.Build(WHITE, "city", MIDDLE), e.Build(RED, "settlement", (0, 0, "S")))
    return table


def hilda(table):
    return [kind for kind, _seat in table.prompts if kind.startswith("hilda")]


def test_the_robber_blocks_only_its_own_hex(table):
    table.add(e.Robber((0, -1)))
    table.roll(5)
    assert report(table.state)["last_roll"]["production"] == [{"lumber": 1}, {}, {"lumber": 2}, {}]
    assert hilda(table) == []
    table.roll(9)
    assert (hilda(table), why_nothing(table.state, WHITE)) == (["hilda"], "The robber blocks your 2 ore.")


def test_hilda_says_why_and_gold_is_something(table):
    table.roll(6)
    assert hilda(table) == []
    table.roll(4)
    assert (hilda(table), why_nothing(table.state, WHITE)) == (["hilda"], "You have no building on 4.")


def test_after_a_7_with_no_move_entered_hildas_hint_returns(table):
    table.roll(7, 9)
    assert hilda(table) == ["hilda_if_blocked"]
    table.add(e.Robber((0, 0)))
    table.roll(9)
    assert hilda(table) == []


def test_production_is_as_the_board_stood_at_the_roll(table):
    table.roll(5)
    table.add(e.Build(RED, "city", (0, 0, "S")), e.Correct((1, 4)))
    assert report(table.state)["last_roll"]["production"][0] == {"lumber": 1}


@pytest.mark.parametrize(
    ("robber", "said"),
    [((0, -1), "Take 1 ore."), ((2, 1), "Take any 1 resource."), ((1, -1), "Take any 1 resource.")],
)
def test_kaja_names_the_resource(table, robber, said):
    table.add(e.Hold(RED, "kaja"), e.Robber(robber))
    assert advice(table.state, RED) == said


def test_digur_is_quiet_on_the_desert_warns_before_the_roll_and_moves_the_robber(table):
    table.give(RED, "digur")
    assert table.prompts == []
    table.add(e.Robber((0, 0)))
    assert table.prompts == [("own_turn", RED)]
    assert advice(table.state, RED) == "The robber is on your 5: chase it off before you roll. Take 1 lumber."
    table.use(RED)
    assert table.state.board.robber == (2, 1)


def test_ryan_names_who_is_ahead_and_is_quiet_on_a_tie(table):
    table.give(RED, "ryan")
    table.roll(5)
    assert (
        advice(table.state, RED) == "Look at the resources of a player with more points (White), and pick 1."
    )
    table.add(e.Points(RED, 1))
    assert table.prompts == []


def test_gregor_waits_for_a_knight_and_rejudges_the_army(table):
    table.give(RED, "gregor")
    table.roll(5)
    assert table.prompts == []
    table.add(e.Knights(RED, 3), e.Knights(BLUE, 3))
    assert (table.prompts, table.state.board.largest_army) == ([("own_turn", RED)], RED)
    table.use(RED)
    assert (table.state.player(RED).knights, table.state.board.largest_army) == (2, BLUE)


def test_the_army_is_kept_on_a_tie_and_lost_below_three(table):
    table.add(e.Knights(RED, 4), e.Knights(BLUE, 3), e.Knights(RED, 3), e.LongestRoad(RED))
    assert board.visible_points(table.state, RED) == 5
    table.add(e.Knights(BLUE, 2), e.Knights(RED, 2))
    assert table.state.board.largest_army is None


@pytest.mark.parametrize("tile", ["digur", "gregor", "ryan"])
def test_a_helper_that_the_board_calls_useless_can_still_be_used(table, tile):
    table.add(e.Hold(RED, tile), e.Points(RED, 5), e.Roll(total=5))
    assert (table.prompts, refusal(table, e.Use(RED))) == ([], None)


def test_dropping_the_board_keeps_the_numbers_for_hilda(table):
    table.add(e.DropBoard())
    assert table.state.player(WHITE).numbers == {5, 6, 9}


@pytest.mark.parametrize(("thrown", "robber"), [(8, (0, 0)), (7, (0, -1))])
def test_a_rethrow_takes_back_the_robber_of_a_false_7(table, thrown, robber):
    table.add(e.Robber((0, 0)), e.Roll(total=7), e.Robber((0, -1)), e.Roll(total=thrown), e.Rethrow())
    assert table.state.board.robber == robber


def test_corners_and_hexes_agree():
    for corner in corners_of((2, -1)):
        assert (2, -1) in hexes_at(corner)
        assert [len({*hexes_at(corner)} & {*hexes_at(other)}) for other in adjacent_corners(corner)] == [
            2
        ] * 3


def test_the_spiral_goes_counter_clockwise_and_inwards():
    outer = [
        (0, -2),
        (-1, -1),
        (-2, 0),
        (-2, 1),
        (-2, 2),
        (-1, 2),
        (0, 2),
        (1, 1),
        (2, 0),
        (2, -1),
        (2, -2),
        (1, -2),
    ]
    inner = [(0, -1), (-1, 0), (-1, 1), (0, 1), (1, 0), (1, -1), (0, 0)]
    assert maps.spiral(maps.BASE, (0, -2)) == outer + inner


@pytest.mark.parametrize(
    ("shape", "size"), [(maps.BASE, 19), pytest.param(maps.LARGE, 30, marks=pytest.mark.slow)]
)
def test_every_spiral_covers_the_map_and_every_deal_is_fair(shape, size):
    assert [len(set(maps.spiral(shape, tip))) for tip in shape.tips] == [size] * 6
    for seed in range(50):
        lands = maps.deal(shape, random.Random(seed).shuffle)
        red = {land.hex for land in lands if land.number in (6, 8)}
        assert Counter(land.terrain for land in lands) == shape.terrains
        assert Counter(land.number for land in lands if land.number) == Counter(shape.tokens)
        assert not any(
            one.number and one.number == other.number and other.hex in neighbours(one.hex)
            for one in lands
            for other in lands
        )
        assert not red & {beside for place in red for beside in neighbours(place)}
