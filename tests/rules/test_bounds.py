"""The work of playing events again is cached where it can be, and otherwise has one limit."""

import random

import pytest

from companion.rules import budget
from companion.rules import events as e
from companion.rules.island.frozen_map import FrozenMap
from tests.support import ISLE, RED, Table, refusal


@pytest.fixture
def table(monkeypatch):
    """Two rolls with ten moves between them, and a budget that pays for one re-throw."""
    monkeypatch.setattr(budget, "MOST_REPLAYED", 15)
    table = Table()
    table.add(e.Roll(total=4), *[e.Numbers(RED, (4,))] * 10, e.Roll(total=5))
    return table


def test_a_rethrow_that_is_undone_and_made_again_is_paid_for_once(table):
    table.add(*[e.Rethrow(), e.Undo()] * 20)
    assert table.budget.spent == 11


def test_a_rethrow_that_is_rewound_and_made_again_is_paid_for_once(table):
    table.add(*[e.Rethrow(), e.Rewind(len(table.events))] * 20)
    assert table.budget.spent == 11


def test_a_rethrow_past_the_limit_is_refused(table):
    table.add(e.Rethrow(), e.Roll(total=6))
    assert refusal(table, e.Rethrow()) == "too_much_replayed"


def test_corrections_draw_on_the_same_budget(table):
    table.add(e.Rethrow())
    assert refusal(table, e.Correct(total=9)) == "too_much_replayed"


def test_a_stored_game_opens_whole_past_the_limit(table):
    table.add(*[e.Rethrow(), e.Roll(total=6)] * 5, stored=True)
    assert table.budget.spent == 55


@pytest.mark.parametrize("event", [e.Roll(total=8), e.Correct(total=8), e.Undo(), e.Rewind(2)])
def test_what_plays_nothing_again_is_not_refused_past_the_limit(table, event):
    table.add(*[e.Rethrow(), e.Roll(total=6)] * 5, stored=True)
    assert refusal(table, event) is None


@pytest.mark.parametrize(("event", "cost"), [(ISLE, 4), (e.Numbers(RED, (4, 4, 4)), 3), (e.EndTurn(), 1)])
def test_an_event_with_a_list_costs_its_length(table, event, cost):
    table.add(event, e.Correct(total=9))
    assert table.budget.spent == cost


def test_a_roll_keeps_its_step_through_undo_redo_and_a_correction(table):
    roll = table.position.head
    table.add(e.Undo(), e.Redo(), e.Correct(total=9))
    assert table.position.head.before is roll


def test_a_frozen_map_changes_as_a_dict_does():
    chance = random.Random(1)
    frozen, plain = FrozenMap(), {}
    for value in range(1000):
        key = chance.randrange(60)
        if key in plain and chance.random() < 0.5:
            frozen = frozen.without(key)
            del plain[key]
        else:
            frozen = frozen.with_entry(key, value)
            plain[key] = value
        assert list(frozen.items()) == list(plain.items())
        assert frozen in {FrozenMap(plain.items())}


def test_frozen_maps_in_another_order_differ():
    assert FrozenMap([(1, "a"), (2, "b")]) != FrozenMap([(2, "b"), (1, "a")])
