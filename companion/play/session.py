"""The one way into the game: commands and signals go in, in one queue, and snapshots come out.

The game has a thread of its own, so that a slow card never stalls a frame. A snapshot is handed out after
its events are saved.
"""

import logging
import queue
import threading
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import NamedTuple

from companion.devices.registry import TOUCH
from companion.devices.signals import BoardSighted, DiceRead, Press, Signal
from companion.errors import UserError
from companion.i18n import _
from companion.play import card_names
from companion.play import commands as c
from companion.play.aim import Aim, moved_on, other_game
from companion.play.board_camera.board_input import BoardInput
from companion.play.current_game import CurrentGame
from companion.play.gestures import may_have_lapsed
from companion.play.late_taps.late_taps import LateTaps
from companion.play.late_taps.uses import using
from companion.play.moves import InsertRoll, Move
from companion.play.notes import Notes, NotesFile
from companion.play.roll_input import RollInput
from companion.play.shelf_commands import OnTheShelf
from companion.play.snapshot import Outcome, PastGame, Snapshot
from companion.rules import events as e
from companion.rules.refusal import Refusal
from companion.rules.timeline import Timeline
from companion.settings import save_settings
from companion.store.backup.restoring import tell_maps_left_out
from companion.store.errors import StorageError
from companion.store.store import Store

log = logging.getLogger(__name__)
AFTER_AN_ERROR_SECONDS = 3.0
FIRST_FRAME_SECONDS = 0.5  # the store's check of itself waits this long, so that the screen comes first


class _Sent(NamedTuple):
    ticket: int
    command: c.Command
    aim: Aim
    at: float


class Session:
    """Runs the game. Any thread may call `send` and `receive`. All else runs on the game's thread."""

    def __init__(
        self, data_dir: Path, config: Path, listener: Callable[[Snapshot], None], clock: Callable[[], float]
    ) -> None:
        self._store = Store(data_dir, clock)
        self._game = CurrentGame(self._store, clock)
        self._late_taps = LateTaps(self._game)
        self._rolls = RollInput(self._game, self._late_taps)
        self._board = BoardInput(self._game)
        self._notes = NotesFile(data_dir)
        self._config = config
        self._listener = listener
        self._clock = clock
        self._tickets = count(1)
        self._queue: queue.SimpleQueue[_Sent | Signal | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._work, name="game", daemon=True)
        self._resting_until = float("-inf")
        self._games_opened = 0  # how often the game has been changed for another
        self._lists_games = False
        self._looked_at: PastGame | None = None
        self._resume_from_notes()
        self._last = self.opening = self._snapshot()

    def start(self) -> None:
        self._resting_until = self._clock() + FIRST_FRAME_SECONDS
        self._thread.start()

    def stop(self) -> None:
        """Finish what is queued, save what waits, and release the data folder."""
        self._queue.put(None)
        if self._thread.ident is None:
            self._work()
        else:
            self._thread.join(timeout=10)

    def send(self, command: c.Command, aim: Aim) -> int:
        """Queue a command, and return a ticket that comes back in the outcome of a snapshot."""
        ticket = next(self._tickets)
        self._queue.put(_Sent(ticket, command, aim, self._clock()))
        return ticket

    def receive(self, signal: Signal) -> None:
        """Queue a signal. It comes from the table and not from a screen, so it has no aim."""
        self._queue.put(signal)

    def step(self) -> bool:
        """Do the next job in the queue, for a rig that has no thread. False if there was none."""
        self._catch_up_if_due()
        if self._queue.empty():
            return False
        if job := self._queue.get():
            self._run(job)
        return True

    # The queue

    def _work(self) -> None:
        while True:
            self._catch_up_if_due()
            try:
                job = self._queue.get(timeout=self._seconds_to_catch_up())
            except queue.Empty:
                continue
            if job is None:
                break
            self._run(job)
        self._store.close()

    def _run(self, job: _Sent | Signal) -> None:
        refused: Refusal | UserError | None = None
        try:
            self._carry_out(job)
        except (Refusal, UserError) as refusal:
            refused = refusal
        except Exception:
            log.exception("A move failed")
            refused = UserError(_("Something went wrong with that move. Check that it was entered."))
        self._last = self._snapshot()
        self._listener(self._last._replace(outcome=Outcome(getattr(job, "ticket", None), refused)))

    def _seconds_to_catch_up(self) -> float | None:
        seconds = self._store.seconds_to_catch_up()
        return None if seconds is None else max(0.0, seconds, self._resting_until - self._clock())

    def _catch_up_if_due(self) -> None:
        if self._seconds_to_catch_up() != 0:
            return
        try:
            self._store.catch_up()
        except Exception:
            log.exception("Saving failed")
            self._resting_until = self._clock() + AFTER_AN_ERROR_SECONDS
        if (self._game.health, self._game.number) != (self._last.health, self._last.number):
            self._last = self._snapshot()
            self._listener(self._last)

    def _snapshot(self) -> Snapshot:
        timeline, store = self._game.timeline, self._store
        lists_games = self._lists_games or not timeline or timeline.state.ended
        return Snapshot(
            game=self._games_opened,
            number=self._game.number,
            events=tuple(timeline.events) if timeline else (),
            positions=tuple(timeline.positions) if timeline else (),
            health=self._game.health,
            doubts=self._rolls.doubts,
            when=self._late_taps.question,
            unrecorded=self._rolls.unrecorded,
            games=store.summaries() if lists_games else None,
            totals=store.totals() if lists_games else None,
            looked_at=self._looked_at,
            exports=store.exports,
            shelf=store.shelf,
            play_clock=self._game.play_clock,
            watch=self._board.watch,
        )

    # Commands and signals

    def _carry_out(self, job: _Sent | Signal) -> None:
        before = self._game.timeline
        try:
            if isinstance(job, _Sent):
                self._obey(job.command, job.aim, job.at)
            elif isinstance(job, Press):
                self._press(job)
            elif isinstance(job, BoardSighted):
                self._board.receive(job)
            else:
                self._rolls.receive(job)
        finally:
            if self._game.timeline is not before:
                self._games_opened += 1
                self._rolls.follow_new_game()
                self._late_taps.follow_new_game()
                self._board.follow_new_game()
            self._board.review()
            self._rolls.review()
            self._late_taps.review()
            self._keep_notes()

    def _obey(self, command: c.Command, aim: Aim, sent_at: float) -> None:
        if aim.game != self._games_opened and not command.in_any_game:
            raise other_game()
        game, rolls = self._game, self._rolls
        match command:
            case Move():
                self._move(command, aim)
            case c.EnterRoll(total):
                tapped = DiceRead(total, None, TOUCH.name, sent_at) if total else None
                rolls.receive(tapped or DiceRead.of_own_dice(sent_at))
            case c.UndoLast() | c.RedoLast() if aim.events_seen != len(self._timeline.events):
                raise moved_on()
            case c.UndoLast():
                card_names.undo(game)
            case c.RedoLast():
                card_names.redo(game)
            case c.Settle(doubt, answer, total):
                rolls.settle(doubt, answer, total, sent_at)
            case c.Redate(asked, date):
                self._late_taps.answer(asked, date)
            case c.SetRecording(recording):
                rolls.set_recording(recording)
            case c.Begin(gesture):
                game.begin(gesture)
                rolls.set_recording(True)
            case c.TakeABreak(wanted):
                game.take_a_break(wanted)
            case c.SaveSettings(changes, asked):
                try:
                    save_settings(self._config, changes)
                except UserError:
                    if asked:
                        raise
            case OnTheShelf():
                self._change_the_shelf(command)
            case _:
                self._use_stored_games(command)

    def _move(self, move: Move, aim: Aim) -> None:
        timeline = self._timeline
        seen, now = timeline.positions[aim.events_seen - 1].head, timeline.position.head
        events = move.events(now.state)
        if seen is not now and not move.still_holds(seen.state, now.state):
            raise moved_on()
        entered = self._late_taps.enter(events, seen=seen, is_dated=not move.is_undated)
        if isinstance(move, InsertRoll):
            self._rolls.roll_was_inserted(entered[0].rolls_ago or 0)
        if any(isinstance(event, e.Turn) for event in events):
            self._rolls.turn_was_set()

    def _press(self, press: Press) -> None:
        game, timeline = self._game, self._game.timeline
        if press.action == "roll":
            self._rolls.receive(DiceRead.of_own_dice(press.at))
        elif not timeline or not self._rolls.is_recording:
            return
        elif press.action == "undo":
            card_names.undo(game, "buttons")
        elif timeline.state.ended:
            return
        elif press.action == "end_turn":
            game.submit([e.EndTurn()], "buttons")
        elif (seat := int(press.action.removeprefix("seat_"))) in timeline.state.seats:
            head = timeline.position.head
            use = using(head, seat, may_have_lapsed(head, game.play_seconds))
            self._late_taps.enter([e.Flip(seat)] if head.state.player(seat).owes else use, "buttons")

    def _use_stored_games(self, command: c.Command) -> None:
        store = self._store
        match command:
            case c.ListGames():
                self._lists_games = True
            case c.Reopen(number):
                self._game.reopen(number)
            case c.LookAt(number):
                self._look_at(number)
            case c.EndStoredGame(number, end):
                self._game.end_stored_game(number, end)
                self._look_at(number)
            case c.Export(number):
                store.export(number)
            case c.Delete(number):
                store.delete(number)
                self._game.resume()
            case c.Restore(backup):
                restored = store.restore(backup)
                self._game.resume()
                if restored.maps_left_out:
                    raise UserError(tell_maps_left_out(restored.maps_left_out))

    def _look_at(self, number: int) -> None:
        timeline = self._store.load(number).timeline
        self._looked_at = PastGame(number, timeline.position.head, tuple(timeline.events))

    def _change_the_shelf(self, command: OnTheShelf) -> None:
        try:
            card_names.change_shelf(self._game, command.applied_to)
        except StorageError:
            if not command.may_fail_quietly:
                raise

    @property
    def _timeline(self) -> Timeline:
        if not self._game.timeline:
            raise Refusal("start_first")
        return self._game.timeline

    # What is on screen and is no move

    def _resume_from_notes(self) -> None:
        timeline, notes = self._game.timeline, self._notes.read(self._game.number)
        if timeline and notes.break_at is not None and notes.events == len(timeline.events):
            self._game.resume_a_break(notes.break_at)
        self._rolls.resume(notes.throws)
        self._rolls.review()

    def _keep_notes(self) -> None:
        game, throws = self._game, self._rolls.in_doubt()
        if game.timeline and game.play_clock.paused_at is not None:
            self._notes.keep(Notes(game.number, len(game.timeline.events), game.play_seconds, throws))
        else:
            self._notes.keep(Notes(game.number, throws=throws))
