"""An event with `rolls_ago` leaves the game as if it had been entered in time."""

import random

import pytest

from companion.rules import events as e
from companion.rules import replay
from companion.rules.refusal import Refusal
from companion.rules.tiles import TILES
from companion.rules.timeline import Timeline
from companion.store.record import encode, restore
from companion.words.refusals import explain
from tests.support import BLUE, GREEN, ISLE, MIDDLE, RED, WHITE, Table, refusal, start

CORNERS = [MIDDLE, (0, 0, "S"), (0, -1, "N"), (1, -1, "S")]


def any_tap(state, chance):
    seat = chance.choice([seat for seat in state.seats if state.player(seat).owes] + list(state.seats))
    return chance.choice(
        [
            e.Use(seat),
            e.Use(seat),
            e.Use(seat, before_roll=True),
            e.Use(seat, anyway=True),
            e.Flip(seat),
            e.Exchange(seat, chance.choice(state.offer)),
            e.Decline(seat),
            e.Produced(seat),
            e.Robber(chance.choice(ISLE.hexes).hex),
            e.Build(seat, chance.choice(["settlement", "city"]), chance.choice(CORNERS)),
            e.Knights(seat, chance.randrange(5)),
            e.Hold(seat, chance.choice(list(TILES))),
            e.Correct(total=chance.choice([5, 7, 9])),
            e.Strike(),
            e.Turn(seat),
            e.EndTurn(),
            any_roll(chance),
        ]
    )


def any_roll(chance):
    return e.Roll(total=chance.choice([5, 6, 7, 7, 9]))


def some_game(chance):
    options = {
        "five_six": chance.choice(["paired", "special_build"]),
        "new_helper_wakes": chance.choice(["own_turn", "next_turn"]),
    }
    game = Table(chance.randint(3, 6), **options)
    game.add(ISLE, e.Hold(chance.choice(game.state.seats), "thorolf"), any_roll(chance))
    for _ in range(chance.randrange(25)):
        mend = chance.choice(
            [e.Undo(), e.Rethrow(), e.Decline(WHITE, rolls_ago=1), e.Roll(total=8, rolls_ago=1)]
        )
        refusal(game, mend if chance.random() < 0.1 else any_tap(game.state, chance))
    return game


def copy_of(game):
    return restore([encode(event) for event in game.events])


@pytest.mark.parametrize("seed", range(8))
def test_late_equals_timely(seed):
    chance, kinds = random.Random(seed), set()
    for _ in range(60):
        forgetful = some_game(chance)
        timely, event = copy_of(forgetful), any_tap(forgetful.state, chance)
        was_refused = refusal(timely, event)
        rolls = chance.randint(1, 12)
        for _roll in range(rolls):
            following = [
                any_roll(chance),
                *(any_tap(forgetful.state, chance) for _ in range(chance.randrange(3))),
            ]
            for later in following:
                is_extra = later is not following[0] and isinstance(later, e.Roll | e.Correct | e.Strike)
                if not is_extra and not refusal(forgetful, later):
                    was_refused = was_refused or refusal(timely, later)
        before = forgetful.state
        late_event = e.EVENTS[event.__struct_config__.tag](**{**fields_of(event), "rolls_ago": rolls})
        assert bool(refusal(forgetful, late_event)) == bool(was_refused)
        if not was_refused:
            kinds.add(type(event))
            assert forgetful.state == timely.state
            assert copy_of(forgetful).state == timely.state
            forgetful.add(e.Undo())
            assert forgetful.state == before
    assert len(kinds) > 5


def fields_of(event):
    return {name: getattr(event, name) for name in event.__struct_fields__}


def test_a_late_keep_lets_the_next_7_spend_thorolf():
    table = Table(5)
    table.roll(7, 7, 5)
    table.add(e.Flip(GREEN, rolls_ago=2))
    assert table.player(GREEN)["owes"] == "must_exchange"


def test_a_forgotten_roll_moves_the_later_ones_on():
    table = Table()
    table.roll(4, 6)
    table.add(e.Roll(total=5, rolls_ago=1))
    assert [roll.state.roll.total for roll in table.position.head.rolls()] == [6, 5, 4]
    assert table.turn["seat"] == WHITE


def test_a_correction_made_since_still_holds():
    table = Table()
    table.roll(4, 6)
    table.add(e.Produced(WHITE), e.Correct((4, 5)), e.Use(RED, rolls_ago=1))
    assert table.state.roll.dice == (4, 5)
    assert table.state.player(WHITE).numbers == set()


def test_an_older_roll_is_corrected_or_struck_out():
    table = Table(5)
    table.roll(4, 6, 8)
    table.add(e.Correct(total=7, rolls_ago=1))
    assert table.player(GREEN)["owes"] == "flip_or_exchange"
    table.add(e.Strike(rolls_ago=1))
    assert table.player(GREEN)["owes"] is None
    assert table.turn["seat"] == BLUE


def test_a_later_tap_that_cannot_stand_is_named_and_can_be_dropped():
    table = Table()
    table.roll(4, 6)
    table.use(BLUE, keep=True)
    with pytest.raises(Refusal) as refused:
        table.add(e.Roll(total=5, rolls_ago=1))
    assert "“Blue uses Yngvi” (event 4)" in explain(refused.value, table.state)
    table.add(e.Roll(total=5, rolls_ago=1, drop_conflicts=True))
    assert table.player(BLUE)["side"] == "sun"
    assert copy_of(table).state == table.state


def test_a_tap_can_be_moved_to_a_later_date():
    table, timely = Table(), Table()
    table.roll(4)
    table.add(e.Use(BLUE, anyway=True))
    table.roll(6, 8)
    table.add(e.Use(BLUE, rolls_ago=1, instead_of=3))
    timely.roll(4, 6)
    timely.add(e.Use(BLUE))
    timely.roll(8)
    assert table.state == timely.state


@pytest.mark.parametrize(
    ("event", "code"),
    [
        (e.Use(RED, rolls_ago=3), "too_few_rolls"),
        (e.Strike(rolls_ago=2), "too_few_rolls"),
        (e.Undo(rolls_ago=1), "timeless"),
        (e.Use(RED, rolls_ago=1, instead_of=3), "nothing_to_replace"),
        (e.Use(RED, instead_of=1), "nothing_to_replace"),
        (e.Use(RED, instead_of=2), "nothing_to_replace"),
        (e.Use(WHITE, before_roll=True), "not_before_roll"),
    ],
)
def test_what_has_no_place_in_the_past_is_refused(event, code):
    table = Table()
    table.roll(4, 6)
    assert refusal(table, event) == code


def test_kaja_before_the_roll_begins_the_turn_and_a_plain_use_is_still_refused():
    table = Table()
    table.give(BLUE, "kaja")
    table.roll(8)
    assert refusal(table, e.Use(BLUE)) == "not_your_turn"
    assert ("up_next", BLUE) not in table.prompts
    table.add(e.Use(BLUE, before_roll=True), e.Flip(BLUE))
    table.roll(6)
    assert refusal(table, e.Use(BLUE)) == "already_used"


def test_the_work_of_late_events_grows_in_line_with_the_record(monkeypatch):
    applied, apply = [], replay.apply
    monkeypatch.setattr(
        replay, "apply", lambda *args, **options: applied.append(1) or apply(*args, **options)
    )

    def work(rounds):
        applied.clear()
        game = Timeline(start())
        game.add(*[e.Roll(total=5)] * 12)
        for _ in range(rounds):
            game.add(e.Roll(total=5), e.Produced(RED, rolls_ago=12))
        return len(applied)

    assert work(400) < 2.1 * work(200)
