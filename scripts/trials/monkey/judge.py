"""What must hold whatever the monkey does. It keeps its own books, and asks the app's guards nothing."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from companion.errors import UserError
from companion.play.doubt import Doubt
from companion.play.snapshot import PastGame, Snapshot
from companion.rules import events as e
from companion.rules.step import Step
from companion.store.reading import read_game, read_summaries
from companion.store.record import decode
from kivy_ui.scene.scene import Scene
from kivy_ui.screens.board.places import BoardMap, Placing
from kivy_ui.screens.hardware.places import FirstCheck
from kivy_ui.screens.league.places import Scores, WinnerPicker
from kivy_ui.view import View

ABOUT_THE_ROLL = (e.Use, e.Decline, e.Produced, e.Correct, e.Rethrow, e.Strike, e.Turn, e.EndTurn)
ABOUT_A_TILE = (e.Use, e.Flip, e.Exchange, e.Hold)


class Fault(Exception):
    pass


class Tap(NamedTuple):
    target: str
    view: View  # that was on screen
    rolls_ago: int | None  # of the roll that its button was about
    builder: int | None  # whose name was ticked beside the map, when the map was opened or a name last tapped
    doubt: Doubt | None = None  # that it answered
    is_a_total: bool = False  # a report of the dice, like a tower's, which is aimed at no roll


def require(holds: object, fault: str) -> None:
    if not holds:
        raise Fault(fault)


def roll_of(head: Step, rolls_ago: int | None = None) -> int | None:
    """The line of the roll that was open then."""
    return next((roll.line for roll in islice(head.rolls(), rolls_ago or 0, None)), None)


class Judge:
    def __init__(self) -> None:
        self.seen: Counter[str] = Counter()
        self._shown: dict[int, tuple[e.Event, ...]] = {}  # each game, as far as it has been on screen
        self._saved: dict[
            int, tuple[e.Event, ...]
        ] = {}  # the same, when the screen last said that all is saved
        self._deleted: set[int] = set()

    def check_scene(self, scene: Scene, view: View) -> None:
        self.seen[type(view.place).__name__] += 1
        way_out = "unlock" if view.locked else "back" if view.stack else "menu"
        way_out = "skip" if isinstance(view.place, FirstCheck) else way_out
        require(any(target.id == way_out for target in scene.targets), f"{view.place} has no way out")

    def check_snapshot(self, before: Snapshot, after: Snapshot, tap: Tap | None) -> None:
        if tap and after.outcome.refused:
            self.seen[type(after.outcome.refused).__name__] += 1
        added = after.events[before.length :] if after.game == before.game else ()
        require(not (added and after.outcome.refused), "a refused command changed the game")
        if tap and added:
            self._check_landing(tap, before, added)
        self._check_continuity(after)

    def check_disk(self, folder: Path) -> None:
        """Call this when the screen says that all is saved."""
        try:
            stored = {
                number: tuple(map(decode, read_game(folder, number).lines))
                for number in read_summaries(folder)[0]
            }
        except UserError as error:
            raise Fault(f"the stored games cannot be read: {error}") from error
        require(stored == self._shown, "what is stored is not what was shown")

    def game_deleted(self, number: int) -> None:
        self._deleted.add(number)
        self._shown.pop(number, None)
        self._saved.pop(number, None)

    def result_entered(self, game: PastGame) -> None:
        """A stored game got a result, which is saved at once or refused."""
        earlier = self._shown[game.number]
        require(game.events[:-1] == earlier, "a result changed more of its game than the end")
        self._shown[game.number] = self._saved[game.number] = game.events

    def unsaved_moves_lost(self) -> None:
        """The table was switched off while it said "Not being saved"."""
        self._deleted -= {number for number in self._deleted if number > max(self._saved, default=0)}
        self._shown = dict(self._saved)

    def _check_continuity(self, snapshot: Snapshot) -> None:
        if snapshot.number is not None:
            require(snapshot.number not in self._deleted, "a deleted game came back")
            earlier = self._shown.get(snapshot.number, ())
            require(snapshot.events[: len(earlier)] == earlier, "moves that were shown are gone")
            self._shown[snapshot.number] = snapshot.events
        if snapshot.health.is_saved:
            self._saved = dict(self._shown)
        if snapshot.games is not None:
            require(set(snapshot.games) == set(self._shown), "the list of games is not the games played")

    def _check_landing(self, tap: Tap, before: Snapshot, added: Sequence[e.Event]) -> None:
        assert before.position
        named = tap.view.place.game if isinstance(tap.view.place, WinnerPicker | Scores) else None
        require((named or tap.view.snapshot.number) == before.number, f"{tap.target} landed on another game")
        if before.number != tap.view.snapshot.number:  # a past game's result, and it was reopened meanwhile
            return
        seen, met = tap.view.head, before.position.head
        self.seen["late taps that landed"] += seen is not met
        inserts_a_roll = isinstance(added[0], e.Roll) and added[0].rolls_ago
        for event in added[:1] if inserts_a_roll else added:  # the rest are earlier taps, dated again
            fault = f"{tap.target} gave {event}, and landed on another "
            if isinstance(event, e.Undo | e.Redo | e.Rewind):
                require(seen is met, fault + "move")
            if event.instead_of:  # an answer to "when was that?", which names its own roll
                continue
            if tap.doubt:  # an answer to a doubt is about that doubt's roll, whatever has come since
                if isinstance(event, e.Correct):
                    doubted = roll_of(seen, tap.doubt.rolls_ago)
                    require(roll_of(met, event.rolls_ago) == doubted, fault + "roll than the one in doubt")
            elif isinstance(event, ABOUT_THE_ROLL) and not tap.is_a_total:
                require(roll_of(met, event.rolls_ago) == roll_of(seen, tap.rolls_ago), fault + "roll")
            if isinstance(event, ABOUT_A_TILE):
                then = met.moment(event.rolls_ago or 0).state
                require(seen.state.player(event.seat).tile == then.player(event.seat).tile, fault + "tile")
            if isinstance(event, e.Build | e.Knights) and (seat := _rightful_seat(tap, met, event)):
                require(event.seat == seat, fault + "seat")


def _rightful_seat(tap: Tap, met: Step, event: e.Build | e.Knights) -> int | None:
    assert met.state.board
    place, buildings = tap.view.place, met.state.board.buildings
    if isinstance(event, e.Build) and event.corner in buildings:
        return buildings[event.corner].seat
    if isinstance(place, Placing):
        return [*met.state.seats, *reversed(met.state.seats)][len(buildings)]
    return tap.builder if isinstance(place, BoardMap) and place.tool in ("build", "knight") else None
