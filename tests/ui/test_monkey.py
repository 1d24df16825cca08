"""The monkey finds nothing, and does find what is planted for it."""

import pytest

from companion.play.late_taps import overtaken
from companion.store.games import StoredGames
from scripts.trials.monkey.judge import Fault
from scripts.trials.monkey.monkey import play

pytestmark = pytest.mark.slow


def evenings(folder, seeds):
    for seed in seeds:
        play(folder / str(seed), seed, 1000)


def test_a_short_evening(tmp_path):
    assert play(tmp_path, 0, 300)["Table"] > 0


@pytest.mark.parametrize("seed", range(1, 7))
def test_a_whole_evening(tmp_path, seed):
    seen = play(tmp_path, seed, 1000)
    assert seen["Stale"] > 0
    assert seen["full disks"] > 0


def test_it_catches_a_door_that_lets_stale_taps_in(tmp_path, monkeypatch):
    monkeypatch.setattr(overtaken, "_require_same_meaning", lambda *_args: None)
    with pytest.raises(Fault, match="landed on another"):
        evenings(tmp_path, range(1, 21))


def test_it_catches_a_store_that_overlooks_what_waits_to_be_saved(tmp_path, monkeypatch):
    monkeypatch.setattr(StoredGames, "_in_memory", lambda _games: {})
    with pytest.raises(Fault, match="shown"):
        evenings(tmp_path, range(1, 21))
