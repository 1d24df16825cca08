"""The door, with the game on its own thread."""

import queue
import threading
import time

import pytest

from companion.play.commands import Begin, EnterRoll, ListGames
from companion.play.current_game import CurrentGame
from companion.play.moves import Play
from companion.play.session import Session
from companion.rules import events as e
from companion.store.reading import read_game
from tests.support import WHITE, full_disk, start


class Door:
    def __init__(self, folder, clock=time.monotonic):
        self.folder = folder
        self.stored = []  # how many events were on disk as each snapshot came out
        self._snapshots = queue.SimpleQueue()
        self.session = Session(folder, folder / "settings.toml", self._listen, clock)
        self.snapshot = self.session.opening
        self.session.start()
        self.send(Begin((start(),)))

    def _listen(self, snapshot):
        if not snapshot.health.unsaved:
            self.stored.append(len(read_game(self.folder).lines))
        self._snapshots.put(snapshot)

    def next(self):
        self.snapshot = self._snapshots.get(timeout=15)
        return self.snapshot

    def send(self, command):
        ticket = self.session.send(command, self.snapshot.aim)
        while self.next().outcome.ticket != ticket:
            pass
        return self.snapshot


@pytest.fixture
def door(tmp_path):
    door = Door(tmp_path)
    yield door
    door.session.stop()


def test_an_event_is_committed_before_the_screen_hears_of_it(door):
    door.send(EnterRoll(4))
    door.send(Play((e.Use(WHITE), e.Flip(WHITE))))
    assert door.stored == [1, 2, 4]


def test_a_snapshot_does_not_change_as_the_game_goes_on(door):
    earlier = door.send(ListGames())
    later = door.send(EnterRoll(4))
    assert len(earlier.events) == len(earlier.positions) == 1
    assert sum(earlier.games[1].tally) == 0
    assert sum(later.games[1].tally) == 1


@pytest.mark.slow
def test_a_save_that_failed_is_tried_again_with_no_further_move(tmp_path):
    door = Door(tmp_path)
    with full_disk():
        assert door.send(EnterRoll(4)).health.unsaved == "unwritable"
    assert door.next().health.unsaved is None
    door.session.stop()
    assert door.stored[-1] == 2


def test_closing_saves_what_was_waiting(tmp_path):
    door = Door(tmp_path, clock=lambda: 0)  # so that no retry comes first
    with full_disk():
        door.send(EnterRoll(4))
    assert len(read_game(tmp_path).lines) == 1
    door.session.stop()
    assert len(read_game(tmp_path).lines) == 2


def test_closing_finishes_what_is_queued(tmp_path):
    door = Door(tmp_path)
    for total in range(2, 13):
        door.session.send(EnterRoll(total), door.snapshot.aim)
    door.session.stop()
    assert read_game(tmp_path).timeline.state.rolls == 11


def test_an_error_on_the_games_thread_is_told_and_the_next_move_works(door, monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr(CurrentGame, "submit", lambda *_args: 1 / 0)
        assert "Something went wrong" in str(door.send(EnterRoll(4)).outcome.refused)
    assert door.send(EnterRoll(5)).length == 2


def test_the_game_is_only_ever_touched_on_its_own_thread(door, monkeypatch):
    threads, submit = [], CurrentGame.submit
    monkeypatch.setattr(
        CurrentGame, "submit", lambda *args: threads.append(threading.current_thread()) or submit(*args)
    )
    door.send(EnterRoll(4))
    assert [thread.name for thread in threads] == ["game"]
