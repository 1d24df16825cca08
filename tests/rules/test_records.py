"""Whole records against the states and production of separate models."""

import json

import pytest

from companion.rules import events as e
from companion.rules.report import report
from companion.store.record import read_record
from tests.support import GAMES


def released_keys(position):
    return {key: value for key, value in report(position.head.state).items() if key != "call"}


def expected(name):
    return [json.loads(line) for line in (GAMES / name).read_text().splitlines()]


@pytest.mark.parametrize(
    "name", ["careless-five", "cocked-dice", "learning-numbers", "paired-six", "sun-and-moon"]
)
def test_a_record_replays_to_its_states(name):
    timeline = read_record(GAMES / f"{name}.jsonl").timeline
    assert [released_keys(position) for position in timeline.positions] == expected(f"{name}.states.jsonl")


@pytest.mark.parametrize(
    "name",
    ["kaja-twice", "late-robber", "thorolf-three-times", "late-use", "robber-unknown", "desert-swapped"],
)
def test_a_released_record_keeps_its_meaning(name):
    timeline = read_record(GAMES.parent / f"released/{name}.jsonl").timeline
    states = [released_keys(position) for position in timeline.positions]
    assert states == expected(f"../released/{name}.states.jsonl")


@pytest.mark.parametrize("name", ["board-1", "board-2", "board-3", "board-4"])
def test_a_board_game_pays_what_the_simulator_paid(name):
    timeline = read_record(GAMES / f"{name}.jsonl").timeline
    rolls = [position.head for position in timeline.positions if isinstance(position.head.event, e.Roll)]
    paid = [report(step.state)["last_roll"]["production"] for step in rolls]
    assert paid == expected(f"{name}.production.jsonl")
