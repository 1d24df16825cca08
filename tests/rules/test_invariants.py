"""What holds in any game, however careless the table."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.rules import events as e
from companion.rules.prompts import prompts
from companion.rules.refusal import Refusal
from companion.rules.report import report
from companion.rules.tiles import TILES
from companion.rules.timeline import Timeline
from companion.store.record import encode, restore
from tests.support import start


@st.composite
def games(draw):
    players = draw(st.integers(3, 6))
    first = start(
        players,
        five_six=draw(st.sampled_from(["paired", "special_build"])),
        new_helper_wakes=draw(st.sampled_from(["own_turn", "next_turn"])),
    )
    return first, draw(st.randoms(use_true_random=True))


def on_time(state, chance):
    """Mostly an answer to a prompt, so that tiles really change hands."""
    seat = chance.choice([prompt.seat for prompt in prompts(state)] + [chance.choice(state.seats)])
    take = "thorolf" if "thorolf" in state.offer else chance.choice(state.offer)
    roll = e.Roll(total=chance.choice([7, 7, 4, 9]))
    return chance.choice(
        [roll, roll, e.Use(seat), e.Use(seat), e.Flip(seat), e.Exchange(seat, take), e.EndTurn()]
    )


def careless(state, chance):
    seat = chance.choice(state.seats)
    mends = [
        e.Use(seat, anyway=True),
        e.Roll(total=7, seat=seat),
        e.Correct(total=chance.choice([7, 8])),
        e.Rethrow(),
        e.Hold(seat, chance.choice(list(TILES)), chance.choice(["sun", "moon"]), chance.random() < 0.3),
        e.Turn(seat, chance.choice(["next", "last", "unentered"]), chance.random() < 0.5),
        e.Options(chance.choice(["paired", "special_build"]), "own_turn", 10),
        *(e.Produced(seat), e.Decline(seat), e.Undo(), e.Redo()),
        *(e.Blocked(seat, chance.choice([4, 9, None])), e.Pirate(), e.Wake(seat), e.InTime(seat)),
        e.Use(seat, or_last_turn=True),
    ]
    return chance.choice(mends) if chance.random() < 0.35 else on_time(state, chance)


def play(game, move):
    """Each accepted event, with the state before it and the timeline after."""
    first, chance = game
    timeline = Timeline(first)
    for _ in range(120):
        before, event = timeline.state, move(timeline.state, chance)
        try:
            timeline.add(event)
        except Refusal:
            assert not isinstance(event, e.Roll), "a roll is never refused"
        else:
            yield before, event, timeline


@pytest.mark.slow
@given(games())
def test_everyone_holds_one_tile_and_none_is_lost_or_doubled(game):
    for _before, _event, timeline in play(game, careless):
        state = timeline.state
        assert sorted([*state.offer, *(player.tile for player in state.players)]) == sorted(TILES)
        assert len(state.offer) == 12 - len(state.players)


@pytest.mark.slow
@given(games())
def test_no_tile_is_used_twice_in_a_turn(game):
    uses = []
    for before, _event, timeline in play(game, on_time):
        state = timeline.state
        for old, new in zip(before.players, state.players, strict=True):
            if sum(new.uses.values()) > sum(old.uses.values()):
                turn = state.roll.turn if new.tile in ("hilda", "thorolf") else state.turn
                uses += [(new.tile, turn), (new.colour, turn)]
    assert len(set(uses)) == len(uses) > 0


@pytest.mark.slow
@given(games())
def test_no_awake_thorolf_misses_a_7(game):
    for before, event, timeline in play(game, careless):
        if isinstance(event, e.Roll) and event.total == 7 and (seat := before.holder("thorolf")):
            was_ready, is_ready = (
                report(state)["players"][seat - 1]["ready"] for state in (before, timeline.state)
            )
            assert not is_ready
            assert ("thorolf", seat) in prompts(timeline.state) or not was_ready


@pytest.mark.slow
@given(games())
def test_undo_restores_exactly_and_redo_returns(game):
    for before, event, timeline in play(game, careless):
        if not isinstance(event, e.Undo):
            after = timeline.state
            timeline.add(e.Undo())
            assert timeline.state == before
            timeline.add(e.Redo())
            assert timeline.state == after


@pytest.mark.slow
@given(games())
@settings(max_examples=40)
def test_a_stored_game_opens_as_it_was(game):
    *_, (_before, _event, timeline) = play(game, careless)
    timeline.add(e.Rewind(len(timeline.events) // 2 + 1))
    again = restore([encode(event) for event in timeline.events])
    assert [position.head.state for position in again.positions] == [
        position.head.state for position in timeline.positions
    ]
