"""Turns, and the life of a tile."""

import pytest

from companion.rules import events as e
from companion.rules.calls import verdict
from companion.rules.refusal import Refusal
from companion.rules.tiles import TILES
from tests.support import BLUE, GREEN, ORANGE, RED, WHITE, Table, refusal

OWN_TURN = [tile for tile in TILES if tile not in ("hilda", "thorolf")]


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_seat_k_starts_with_tile_k_awake(players):
    table = Table(players)
    held = [(table.player(seat)["helper"], table.player(seat)["ready"]) for seat in table.state.seats]
    assert held == [
        (tile, True) for tile in ("asla", "yngvi", "hilda", "hogni", "thorolf", "diara")[:players]
    ]


@pytest.mark.parametrize("tile", OWN_TURN)
def test_an_own_turn_tile_is_used_flipped_used_and_exchanged(tile):
    table = Table()
    table.give(RED, tile)
    table.roll(7)
    table.use(RED, keep=True)
    assert refusal(table, e.Use(RED)) == "already_used"
    table.roll(7)
    assert refusal(table, e.Use(RED)) == "not_your_turn"
    table.roll(7, 7, 7)
    table.use(RED)
    assert refusal(table, e.Flip(RED)) == "moon_must_exchange"
    assert refusal(table, e.Exchange(RED, tile)) == "not_on_offer"
    table.add(e.Exchange(RED, "thorolf"))
    assert tile in table.state.offer
    assert [table.player(RED)[key] for key in ("helper", "side", "ready")] == ["thorolf", "sun", False]


@pytest.mark.parametrize("tile", OWN_TURN)
def test_only_digur_comes_before_the_roll(tile):
    table = Table()
    table.give(RED, tile)
    assert refusal(table, e.Use(RED)) == (None if tile == "digur" else "roll_first")


def test_there_is_no_flip_or_exchange_without_a_use():
    table = Table()
    assert [refusal(table, event) for event in (e.Flip(RED), e.Exchange(RED, "kaja"))] == ["not_used"] * 2


@pytest.mark.parametrize(("waking", "answers"), [("own_turn", False), ("next_turn", True)])
def test_a_fresh_thorolf_sleeps_as_the_edition_says(waking, answers):
    table = Table(new_helper_wakes=waking)
    table.roll(6)
    table.use(RED, then_take="thorolf")
    table.roll(7)
    assert (("thorolf", RED) in table.prompts) is answers


def test_thorolf_answers_his_holders_own_first_roll():
    table = Table(3)
    table.roll(6)
    table.use(RED, then_take="thorolf")
    table.roll(7, 7, 7)
    assert table.prompts[0] == ("thorolf", RED)


def test_a_flipped_hilda_acts_on_the_very_next_roll_but_once_a_roll():
    table = Table()
    table.roll(4)
    table.use(WHITE, keep=True)
    assert refusal(table, e.Use(WHITE)) == "already_used"
    table.roll(5)
    assert table.prompts[0] == ("hilda", WHITE)


def test_an_open_choice_does_not_silence_the_next_trigger():
    table = Table(5)
    table.roll(7)
    assert verdict(table.state) == ("thorolf", GREEN, None)
    table.roll(7)
    assert verdict(table.state) == ("thorolf", GREEN, "kept")
    table.add(e.Flip(GREEN))
    assert table.prompts[:2] == [("thorolf", GREEN), ("must_exchange", GREEN)]


def test_a_paired_player_begins_their_turn_by_using_their_tile():
    table = Table(5)
    table.roll(8)
    assert ("up_next", ORANGE) in table.prompts
    table.use(ORANGE)
    assert table.turn == {"number": 2, "seat": ORANGE, "rolled": False, "paired": True}
    table.roll(8)
    assert table.turn == {"number": 3, "seat": BLUE, "rolled": True, "paired": False}


def test_the_special_building_phase_allows_no_tile():
    table = Table(5, five_six="special_build")
    table.roll(8)
    assert refusal(table, e.Use(ORANGE)) == "not_your_turn"


def test_a_late_use_is_recorded_anyway_but_never_while_owing():
    table = Table()
    table.roll(8, 9)
    table.add(e.Use(RED, anyway=True))
    assert table.turn["seat"] == BLUE
    assert refusal(table, e.Use(RED, anyway=True)) == "owes"


def test_a_known_number_leaves_only_the_silent_hint():
    table = Table()
    table.roll(9)
    table.add(e.Produced(WHITE))
    assert table.prompts == [("own_turn", RED)]
    table.roll(9)
    assert table.prompts == [("own_turn", BLUE), ("hilda_if_blocked", WHITE)]


def test_a_refused_gesture_changes_nothing():
    table = Table()
    table.roll(8)
    before = table.position
    with pytest.raises(Refusal):
        table.add(e.Use(RED), e.Exchange(RED, "hilda"))
    assert (table.position, len(table.events)) == (before, 2)
