"""The careless table's study holds on one of its games, and can fail."""

import pytest

from companion.play.dates import dating, when
from scripts.careless_study import truth
from scripts.careless_study.study import enter
from scripts.careless_study.table import compare
from tests.support import GAMES

pytestmark = pytest.mark.slow


def test_a_careless_table_gets_no_wrong_call_and_no_wrong_tile():
    row = compare(truth.on_board(GAMES / "board-2.jsonl", 1), enter)
    assert row.late > 20
    assert row.checked > 40
    assert (row.wrong_calls, row.missing_calls, row.wrong_tiles, row.faults_in_time) == (0, 0, 0, 0)


def test_the_study_counts_faults_when_taps_are_not_dated(monkeypatch):
    monkeypatch.setattr(dating, "dated", lambda head, gesture: list(gesture))
    monkeypatch.setattr(dating, "rolls_since_usable", lambda head, seat: None)
    monkeypatch.setattr(when, "unsure_of", lambda *arguments: None)
    row = compare(truth.without_board(5, 2), enter)
    assert row.wrong_tiles > 0
    assert row.wrong_calls + row.missing_calls > 0
    assert row.faults_in_time == 0
