"""Corrections, re-throws, and catching up with the table."""

import pytest

from companion.rules import events as e
from companion.rules import timeline
from companion.rules.fixes import claim_turn
from tests.support import BLUE, GREEN, ORANGE, RED, WHITE, Table, refusal


def test_a_correction_gives_thorolf_back_and_calls_hilda():
    table = Table(5)
    table.roll(7)
    table.add(e.Correct((2, 6)))
    assert (table.player(GREEN)["owes"], table.prompts[0], table.state.rolls) == (None, ("hilda", WHITE), 1)


def test_a_correction_that_a_later_move_cannot_survive_is_refused():
    table = Table()
    table.roll(8)
    table.use(WHITE)
    assert refusal(table, e.Correct(total=7)) == "correction_conflicts"


def test_a_rethrow_gives_back_a_thorolf_that_a_false_7_spent_and_exchanged():
    table, honest = Table(5), Table(5)
    table.roll(7)
    table.add(e.Exchange(GREEN, "kaja"))
    table.roll(9)
    table.add(e.Rethrow())
    honest.roll(9)
    assert table.state == honest.state
    table.add(e.Undo())
    assert (table.player(GREEN)["helper"], table.state.rolls) == ("kaja", 2)


def test_a_rethrow_takes_back_hilda_but_keeps_the_rollers_own_helper():
    table = Table()
    table.roll(4)
    table.use(WHITE, keep=True)
    table.use(RED, keep=True)
    table.roll(5)
    table.add(e.Rethrow())
    assert [table.player(seat)["side"] for seat in (RED, WHITE)] == ["moon", "sun"]
    assert (table.turn["seat"], table.prompts) == (RED, [("hilda", WHITE)])


def test_a_third_throw_can_replace_the_second():
    table = Table()
    table.roll(4, 5)
    table.add(e.Rethrow(), e.Roll(total=6), e.Rethrow())
    assert (table.state.rolls, table.state.roll.total, table.turn["seat"]) == (1, 6, RED)


@pytest.mark.parametrize(("claimed", "number"), [(WHITE, 3), (ORANGE, 4), (BLUE, 2), (RED, 5)])
def test_i_roll_next_mends_a_missed_or_a_doubled_roll(claimed, number):
    table = Table()
    table.roll(4, 5)
    table.add(claim_turn(table.state, claimed, "next"))
    table.roll(6)
    assert (table.turn["number"], table.turn["seat"]) == (number, claimed)


def test_claiming_a_7_wakes_the_thorolf_whose_turn_it_really_was():
    table = Table(3)
    table.roll(6)
    table.use(RED, then_take="thorolf")
    table.roll(7)
    table.add(claim_turn(table.state, WHITE, "last"))
    assert ("thorolf", RED) not in table.prompts
    table.add(claim_turn(table.state, RED, "last"))
    assert table.prompts[0] == ("thorolf", RED)


def test_holding_a_tile_from_the_offer_puts_the_old_one_there():
    table = Table()
    table.give(RED, "kaja", "moon")
    assert ("asla" in table.state.offer, "kaja" in table.state.offer) == (True, False)
    assert table.player(RED)["side"] == "moon"


def test_a_new_name_or_colour_changes_nothing_else():
    table = Table()
    table.roll(8)
    table.use(RED, keep=True)
    before = table.turn, table.prompts
    table.add(e.Rename(RED, "Eva", "blue"))
    assert (table.turn, table.prompts, refusal(table, e.Use(RED))) == (*before, "already_used")
    assert [player.colour for player in table.state.players[:2]] == ["blue", "red"]


def test_changing_the_five_player_rule_keeps_the_order_of_rollers():
    table = Table(5)
    table.roll(4, 5)
    table.add(e.Options("special_build", "own_turn", 10))
    table.roll(6)
    assert table.turn["seat"] == WHITE


def test_going_back_reaches_what_was_undone_and_can_itself_be_undone():
    table = Table()
    table.roll(4, 5)
    lost = table.state
    table.add(e.Undo(), e.Roll(total=6))
    replaced = table.state
    table.add(e.Rewind(3))
    assert table.state == lost
    table.add(e.Undo())
    assert table.state == replaced


def test_the_work_of_corrections_grows_in_line_with_the_record(monkeypatch):
    applied = []
    apply = timeline.apply
    monkeypatch.setattr(timeline, "apply", lambda *args, **kw: applied.append(1) or apply(*args, **kw))

    def work(rounds):
        applied.clear()
        table = Table()
        table.roll(8)
        for count in range(rounds):
            table.add(e.EndTurn(), e.Correct(total=2 + count % 11))
        return len(applied)

    assert work(1000) < 2.1 * work(500)
