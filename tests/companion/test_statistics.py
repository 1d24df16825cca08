import random
from collections import Counter

import pytest

from companion.fairness import judge, pooled
from companion.play.statistics import tallies
from companion.rules import events as e
from companion.rules.summary import helpers_used
from tests.support import ISLE, MIDDLE, RED, WHITE, Table


def verdicts(rolls, weights):
    """Of 200 tables, each with two dice whose faces come up by these weights."""
    chance, found = random.Random(1), Counter()
    for _ in range(200):
        first, second = (chance.choices(range(1, 7), weights, k=rolls) for _ in range(2))
        totals = Counter(map(sum, zip(first, second, strict=True)))
        found[judge([totals[total] for total in range(2, 13)])] += 1
    return found


def test_fair_dice_are_seldom_accused_and_loaded_ones_are_caught():
    assert verdicts(600, [1] * 6)["fair"] >= 194
    assert verdicts(600, [1, 1, 1, 1, 1, 2])["loaded"] >= 194


def test_few_rolls_give_no_verdict_until_games_are_pooled():
    sevens = (0, 0, 0, 0, 0, 90, 0, 0, 0, 0, 0)
    assert (judge(sevens), judge(pooled([sevens, sevens]))) == ("too_few", "loaded")


def test_uses_and_passed_up_hildas_count_only_what_stands():
    table = Table()
    table.roll(7, 4)
    table.add(e.Decline(WHITE))
    table.roll(5)
    table.add(e.Produced(WHITE))
    table.roll(6)
    table.use(WHITE, keep=True)
    table.roll(7)
    table.add(e.Correct(total=8), e.Roll(total=7), e.Undo(), e.Roll(total=9))
    players = tallies(table.position.head)
    assert (players[WHITE - 1].hilda_passed, helpers_used(table.state)) == (2, {"hilda": 1})


def test_collected_against_promised():
    table = Table()
    table.add(ISLE, e.Build(RED, "city", MIDDLE))
    table.roll(5, 4, 4)
    red = tallies(table.position.head)[0]
    assert (red.collected, red.promised) == (2, pytest.approx(3 * 2 * (4 + 4 + 5) / 36))


def passed_up(table):
    return tallies(table.position.head)[WHITE - 1].hilda_passed


def test_a_call_is_not_passed_up_on_a_number_that_the_holder_turns_out_to_have():
    table = Table()
    table.roll(5, 9, 5)
    table.add(e.Produced(WHITE))
    table.roll(7)
    assert passed_up(table) == 1


def test_silence_is_no_passing_up_while_none_of_the_holders_numbers_is_known():
    table = Table()
    table.roll(5, 9, 7)
    assert passed_up(table) == 0


def test_a_call_is_not_passed_up_if_the_holder_collected_although_the_board_said_blocked():
    table = Table()
    table.add(ISLE, e.Build(WHITE, "city", MIDDLE), e.Robber((0, 0)))
    table.roll(5)
    table.add(e.Produced(WHITE))
    table.roll(7)
    assert passed_up(table) == 0
