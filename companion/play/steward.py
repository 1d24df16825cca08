"""Carries commands out. Like the game that it holds, it is only ever used on the game's thread."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from types import MappingProxyType

from msgspec.structs import replace

from companion.devices.registry import TOUCH
from companion.devices.signals import DiceRead, Press, Signal
from companion.errors import UserError
from companion.play import commands as c
from companion.play import gestures
from companion.play.aim import Aim, can_be_dated_back, moved_on, other_game, require_same_footing, rolls_since
from companion.play.current_game import CurrentGame
from companion.play.late_taps import dating
from companion.play.late_taps.late_taps import LateTaps
from companion.play.moves import InsertRoll, Move
from companion.play.notes import Notes, NotesFile
from companion.play.roll_input import RollInput
from companion.play.snapshot import PastGame, Snapshot
from companion.rules import events as e
from companion.rules.refusal import Refusal
from companion.rules.step import Step
from companion.rules.timeline import Timeline
from companion.settings import save_settings
from companion.store.errors import StorageError
from companion.store.maps import with_map, without_map
from companion.store.regulars import regular_in, renamed, same_name


class Steward:
    def __init__(self, game: CurrentGame, config: Path, notes: NotesFile) -> None:
        self._game = game
        self._config = config
        self._late_taps = LateTaps(game)
        self._late_taps.follow_new_game()
        self._rolls = RollInput(game, self._late_taps)
        self._opened = 0  # how often the game has been changed for another
        self._lists_games = False
        self._looked_at: PastGame | None = None
        self._notes = notes
        self._take_up(notes.read(game.number))

    def snapshot(self) -> Snapshot:
        game, timeline = self._game, self._game.timeline
        lists_games = self._lists_games or not timeline or timeline.state.ended
        return Snapshot(
            game=self._opened,
            number=game.number,
            events=tuple(timeline.events) if timeline else (),
            positions=tuple(timeline.positions) if timeline else (),
            health=game.health,
            doubts=self._rolls.doubts,
            when=self._late_taps.question,
            unrecorded=self._rolls.unrecorded,
            games=MappingProxyType(game.summaries()) if lists_games else None,
            looked_at=self._looked_at,
            exports=game.exports,
            shelf=game.shelf,
            play_clock=game.play_clock,
        )

    def receive(self, signal: Signal) -> None:
        try:
            if isinstance(signal, Press):
                self._press(signal)
            else:
                self._rolls.receive(signal)
        finally:
            self._review()

    def carry_out(self, command: c.Command, aim: Aim, sent_at: float) -> None:
        if aim.game != self._opened and not command.in_any_game:
            raise other_game()
        before = self._game.timeline
        try:
            self._dispatch(command, aim, sent_at)
        finally:
            if self._game.timeline is not before:
                self._opened += 1
                self._rolls.follow_new_game()
                self._late_taps.follow_new_game()
            self._review()

    def _take_up(self, notes: Notes) -> None:
        timeline = self._game.timeline
        if timeline and notes.break_at is not None and notes.events == len(timeline.events):
            self._game.resume_a_break(notes.break_at)
        self._rolls.resume(notes.throws)
        self._rolls.review()

    def _review(self) -> None:
        self._rolls.review()
        self._late_taps.review()
        game, throws = self._game, self._rolls.in_doubt()
        if game.timeline and game.play_clock.paused_at is not None:
            self._notes.keep(Notes(game.number, len(game.timeline.events), game.play_seconds, throws))
        else:
            self._notes.keep(Notes(game.number, throws=throws))

    def _press(self, press: Press) -> None:
        game, timeline = self._game, self._game.timeline
        if press.action == "roll":
            self._rolls.receive(DiceRead.of_own_dice(press.at))
        elif not timeline or not self._rolls.is_recording:
            return
        elif press.action == "undo":
            game.undo("buttons")
        elif timeline.state.ended:
            return
        elif press.action == "end_turn":
            game.submit([e.EndTurn()], "buttons")
        elif (seat := int(press.action.removeprefix("seat_"))) in timeline.state.seats:
            head = timeline.position.head
            use = gestures.using(head, seat, gestures.may_have_lapsed(head, game.play_seconds))
            self._late_taps.enter(
                timeline, [e.Flip(seat)] if head.state.player(seat).owes else use, "buttons"
            )

    def _dispatch(self, command: c.Command, aim: Aim, sent_at: float) -> None:
        game, rolls = self._game, self._rolls
        match command:
            case Move():
                self._move(command, aim)
            case c.EnterRoll(total):
                tapped = DiceRead(total, None, TOUCH.name, sent_at) if total else None
                rolls.receive(tapped or DiceRead.of_own_dice(sent_at))
            case c.UndoLast():
                self._require(aim.events_seen == len(self._timeline.events))
                game.undo()
            case c.RedoLast():
                self._require(aim.events_seen == len(self._timeline.events))
                game.redo()
            case c.Settle(doubt, answer, total):
                rolls.settle(doubt, answer, total, sent_at)
            case c.Redate(asked, date):
                self._require(self._late_taps.is_asking(asked))
                self._late_taps.answer(self._timeline, asked, date)
            case c.SetRecording(recording):
                rolls.set_recording(recording)
            case c.Begin(gesture):
                game.begin(gesture)
                rolls.set_recording(True)
            case c.ListGames():
                self._lists_games = True
            case c.Reopen(number):
                game.reopen(number)
            case c.LookAt(number):
                self._looked_at = PastGame(number, game.stored_game(number).position.head)
            case c.Export(number):
                game.export(number)
            case c.Delete(number):
                game.delete(number)
            case c.Restore(backup):
                game.restore(backup)
            case c.TakeABreak(wanted):
                game.take_a_break(wanted)
            case c.OnTheShelf():
                self._shelve(command)
            case c.SaveSettings():
                self._save_settings(command)

    @property
    def _timeline(self) -> Timeline:
        if not self._game.timeline:
            raise Refusal("start_first")
        return self._game.timeline

    def _require(self, still_as_aimed: bool) -> None:
        if not still_as_aimed:
            raise moved_on()

    def _move(self, move: Move, aim: Aim) -> None:
        timeline = self._timeline
        seen, now = timeline.positions[aim.events_seen - 1].head, timeline.position.head
        events = move.events(now.state)
        if seen is not now:
            self._require(move.still_holds(seen.state, now.state))
            events = _where_aimed(move, events, seen, now)
        if move.is_undated:
            self._late_taps.enter(timeline, events)
        else:
            self._game.submit(events)
        if isinstance(move, InsertRoll):
            self._rolls.roll_was_inserted(events[0].rolls_ago or 0)
        if any(isinstance(event, e.Turn) for event in events):
            self._rolls.turn_was_set()

    def _shelve(self, command: c.OnTheShelf) -> None:
        game = self._game
        match command:
            case c.RenameRegular(old, new):
                self._rename(old, new)
            case c.SaveMap(saved):
                game.change_shelf(lambda shelf: with_map(shelf, saved))
            case c.DeleteMap(name):
                game.change_shelf(lambda shelf: without_map(shelf, name))
            case c.MarkGreeted():
                with suppress(StorageError):
                    game.change_shelf(lambda shelf: replace(shelf, has_greeted=True))
            case c.KeepSketch(sketch):
                with suppress(StorageError):  # a failing disk is told of already, and not at every hex
                    game.change_shelf(lambda shelf: replace(shelf, sketch=sketch))

    def _rename(self, old: str, new: str) -> None:
        """Somebody who is playing gets the new name on their card too."""
        game, before = self._game, self._game.shelf
        game.change_shelf(lambda shelf: renamed(shelf, game.summaries(), old, new))
        if new and game.timeline and not game.timeline.state.ended:
            for seat, player in enumerate(game.timeline.state.players, 1):
                if same_name(regular_in(before, game.number, player.name)) == same_name(old):
                    game.submit([e.Rename(seat, new, player.colour)])

    def _save_settings(self, command: c.SaveSettings) -> None:
        try:
            save_settings(self._config, command.changes)
        except UserError:
            if command.asked:
                raise


def _where_aimed(move: Move, events: Sequence[e.Event], seen: Step, now: Step) -> Sequence[e.Event]:
    """If rolls got in first, the events go before them. Otherwise they must mean what they meant."""
    rolls, then = rolls_since(seen, now) or (0, now)
    if rolls and can_be_dated_back(events[0]):
        for event in events:
            require_same_footing(event, seen, then)
        when_seen = dating.dated(then, events) if move.is_undated and not events[0].rolls_ago else events
        late = dating.late_by(when_seen, rolls)
        told = dating.tried(now, late) if (late[0].rolls_ago or 0) <= e.MOST_ROLLS_AGO else None
        if not (told and dating.is_unharmed(now, events, told)):
            raise moved_on()
        return late
    for event in events:
        require_same_footing(event, seen, now)
    return events
