"""Carries commands out. Like the game that it holds, it is only ever used on the game's thread."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from types import MappingProxyType

from msgspec.structs import replace

from companion.devices.registry import TOUCH
from companion.devices.signals import Press, Signal, Throw
from companion.errors import UserError
from companion.play import commands as c
from companion.play.aim import Aim, can_be_dated_back, moved_on, other_game, require_same_footing, rolls_since
from companion.play.clerk import Clerk
from companion.play.dates import dating
from companion.play.game import Game
from companion.play.moves import Move
from companion.play.referee import Referee
from companion.play.snapshot import Snapshot
from companion.rules import events as e
from companion.rules.refusal import Refusal
from companion.rules.story.step import Step
from companion.rules.timeline import Timeline
from companion.settings import save_settings
from companion.shelf.maps import with_map, without_map
from companion.shelf.regulars import regular_in, renamed, same_name
from companion.store.errors import StorageError


class Steward:
    def __init__(self, game: Game, config: Path) -> None:
        self._game = game
        self._config = config
        self._clerk = Clerk(game)
        self._clerk.follow_new_game()
        self._referee = Referee(game, self._clerk)
        self._opened = 0  # how often the game has been changed for another
        self._lists_games = False

    def snapshot(self) -> Snapshot:
        game, timeline = self._game, self._game.timeline
        lists_games = self._lists_games or not timeline or timeline.state.ended
        return Snapshot(
            game=self._opened,
            number=game.number,
            events=tuple(timeline.events) if timeline else (),
            positions=tuple(timeline.positions) if timeline else (),
            health=game.health,
            doubt=self._referee.doubt,
            when=self._clerk.question,
            unrecorded=self._referee.unrecorded,
            games=MappingProxyType(game.summaries()) if lists_games else None,
            exports=game.exports,
            shelf=game.shelf,
            play_clock=game.play_clock,
        )

    def receive(self, signal: Signal) -> None:
        self._referee.receive(signal)
        self._referee.review()
        self._clerk.review()

    def carry_out(self, command: c.Command, aim: Aim, sent_at: float) -> None:
        if aim.game != self._opened and not command.in_any_game:
            raise other_game()
        before = self._game.timeline
        self._dispatch(command, aim, sent_at)
        if self._game.timeline is not before:
            self._opened += 1
            self._referee.follow_new_game()
            self._clerk.follow_new_game()
        self._referee.review()
        self._clerk.review()

    def _dispatch(self, command: c.Command, aim: Aim, sent_at: float) -> None:
        game, referee = self._game, self._referee
        match command:
            case Move():
                self._move(command, aim)
            case c.EnterRoll(total):
                referee.receive(Throw(total, None, TOUCH.name, sent_at) if total else Press("roll", sent_at))
            case c.Undo():
                self._require(aim.events_seen == len(self._timeline.events))
                game.undo()
            case c.Redo():
                self._require(aim.events_seen == len(self._timeline.events))
                game.redo()
            case c.Settle(verdict):
                self._require(aim.doubt is referee.doubt)
                referee.settle(verdict, self._timeline)
            case c.CountThrow(throw):
                self._require(throw is referee.unrecorded)
                referee.record(throw, self._timeline)
            case c.SetAside(throw):
                self._require(throw is referee.unrecorded)
                referee.unrecorded = None
            case c.Redate(asked, date):
                self._require(self._clerk.is_asking(asked))
                self._clerk.answer(self._timeline, asked, date)
            case c.SetRecording(recording):
                referee.set_recording(recording)
            case c.Begin(gesture):
                game.begin(gesture)
                referee.set_recording(True)
            case c.ListGames():
                self._lists_games = True
            case c.Reopen(number):
                game.reopen(number)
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
            self._clerk.enter(timeline, events)
        else:
            self._game.submit(events)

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
