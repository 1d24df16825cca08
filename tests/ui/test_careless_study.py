"""The careless table's study holds on some of its games, and can fail."""

import pytest

from companion.play.late_taps import uses
from companion.rules import robber
from scripts.trials.careless_study.score import Case, Score, score
from scripts.trials.careless_study.summary import targets

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    "case",
    [Case("careless", False, 4, 14), Case("careless", True, 5, 10), Case("ignores the 7", False, 3, 1)],
    ids=str,
)
def test_every_true_call_takes_the_screen(case):
    counts = score(case).counts
    assert (counts["true calls"] > 10, counts["Hilda taken"] > 1) == (True, True)
    assert "missed" not in counts


def test_it_counts_misses_if_an_unknown_robber_blocks_nothing(monkeypatch):
    monkeypatch.setattr(robber, "doubtful_numbers", lambda state, seat: frozenset())
    assert score(Case("ignores the 7", False, 3, 1)).counts["missed"] > 0


def test_it_counts_misses_if_a_use_always_means_this_turn(monkeypatch):
    monkeypatch.setattr(uses, "_or_last_turn", lambda head, before, use: [*before, use])
    assert score(Case("careless", True, 3, 6)).counts["missed"] > 0


def test_the_targets_are_judged_game_by_game():
    answers, ignores = (Case(habits, False, 4, 1) for habits in ("answers", "ignores the 7"))
    other = answers._replace(seed=2)
    earlier = dict.fromkeys((answers, other, ignores), Score({"needless": 3}, [0, 1]))
    now = {
        answers: Score({"needless": 5, "missed": 1}, [1, 0]),
        other: Score({"needless": 0}, [0, 1]),
        ignores: Score({"needless": 16, "sevens": 10}, [5, 5]),
    }
    assert list(targets(now, earlier).values()) == [1, 2, 3, 1]
