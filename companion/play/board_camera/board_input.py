"""Enters what the board's camera is sure of, and keeps what it has to ask.

Only a change from one sight to the next enters anything, so what the table undoes or taps stays so.
"""

from itertools import count

from companion.devices.camera_reader import SOURCE
from companion.devices.signals import BoardSighted
from companion.play.board_camera import buildings
from companion.play.board_camera.aligning import aligned
from companion.play.board_camera.watch import AboutACorner, AboutTheRobber, Status, Watch
from companion.play.current_game import CurrentGame
from companion.play.gestures import open_throw
from companion.rules import events as e
from companion.rules import robber
from companion.rules.board import require_board
from companion.rules.step import Step
from companion.rules.tiles import DIGUR
from hardware.camera.sight import Pieces, SeenBuilding, Sight

LATE_SEVEN_SECONDS = 30.0  # a 7 that is tapped so soon after the robber moved is the one that moved him


class BoardInput:
    def __init__(self, game: CurrentGame) -> None:
        self._game = game
        self._sight: Sight | None = None
        self._serials = count(1)
        self.follow_new_game()

    @property
    def watch(self) -> Watch:
        first = (self._about_the_robber,) if self._about_the_robber else ()
        return Watch(self._status, self._losses, first + tuple(self._about_corners.values()))

    def follow_new_game(self) -> None:
        events = self._game.timeline.events if self._game.timeline else ()
        was_watched = any(event.source == SOURCE and isinstance(event, e.Build) for event in events)
        self._has_seen, self._losses = was_watched, 0
        self._status: Status = "none"
        self._pieces: Pieces | None = None  # as last compared with the game
        self._lands: object = None
        self._about_corners: dict[e.Corner, AboutACorner] = {}
        self._about_the_robber: AboutTheRobber | None = None
        self._asked: set[AboutTheRobber] = set()
        self._roll = open_throw(self._head) if events else None
        self._waits_for_a_roll = False  # to compare the board with the game

    def receive(self, signal: BoardSighted) -> None:
        seen = signal.seen
        self._sight = seen.sight if seen else None
        if not self._has_a_board():
            return
        if not seen:
            self._lose("lost")
        elif seen.is_first or not self._pieces:
            self._take_first(seen.sight)
        elif pieces := aligned(seen.sight, require_board(self._head.state).lands.as_dict()):
            before, self._pieces = self._pieces, pieces
            self._follow_buildings(before, pieces)
            if (before.robber, before.is_robber_sure) != (pieces.robber, pieces.is_robber_sure):
                self._follow_robber(before, pieces, self._game.play_seconds - seen.hidden_for)

    def review(self) -> None:
        """Follow the game, and drop the questions that it has answered. Call this after every change."""
        if not self._has_a_board():
            self._lands = self._pieces = self._about_the_robber = None
            self._status, self._about_corners = "none", {}
            return
        lands = require_board(self._head.state).lands
        if self._sight and lands is not self._lands and lands != self._lands:
            self._take_first(self._sight)
        if not (pieces := self._pieces):
            return
        if self._roll != (roll := open_throw(self._head)):
            self._roll = roll
            self._after_a_roll(pieces)
        state = self._head.state
        self._about_corners = {
            corner: asked
            for corner, asked in self._about_corners.items()
            if buildings.difference(state, pieces, corner) == asked.kind
        }
        if not robber.possible_numbers(state) or isinstance(self._head.event, e.Blocked):
            self._about_the_robber = None

    @property
    def _head(self) -> Step:
        assert self._game.timeline
        return self._game.timeline.position.head

    def _has_a_board(self) -> bool:
        timeline = self._game.timeline
        return timeline is not None and timeline.state.board is not None and not timeline.state.ended

    def _lose(self, status: Status) -> None:
        if self._status != status and (self._has_seen or status == "other_board"):
            self._status, self._losses = status, self._losses + 1
        self._pieces, self._about_corners, self._about_the_robber = None, {}, None

    def _take_first(self, sight: Sight) -> None:
        """Compare a first picture with the game. A game that has no building yet takes what is sure."""
        state = self._head.state
        board = require_board(state)
        self._lands = board.lands
        if not (pieces := aligned(sight, board.lands.as_dict())):
            self._lose("other_board")
            return
        is_new = not (board.buildings or self._has_seen)
        self._status, self._has_seen, self._pieces, self._about_corners = "watching", True, pieces, {}
        self._waits_for_a_roll = not state.rolls
        if not state.rolls and self._is_the_last_games_board() and buildings.are_left_over(pieces):
            return
        if is_new:
            for _piece in ("settlement", "city"):
                for seen in pieces.buildings:
                    self._enter(buildings.entry(self._head, pieces, seen.corner))
            if pieces.robber and pieces.is_robber_sure and pieces.robber != board.robber and state.rolls:
                self._enter(e.Robber(pieces.robber, after_the_roll=True))
        self._ask_what_differs(pieces)

    def _is_the_last_games_board(self) -> bool:
        return any(
            isinstance(step.event, e.LayBoard) and step.event.same_gesture for step in self._head.story()
        )

    def _ask_what_differs(self, pieces: Pieces) -> None:
        state = self._head.state
        board = require_board(state)
        for corner in (*(seen.corner for seen in pieces.buildings), *board.buildings):
            kind = buildings.difference(state, pieces, corner)
            if kind and buildings.is_likely(state, kind, buildings.seen_at(pieces, corner)):
                self._about_corners.setdefault(corner, AboutACorner(kind, corner))
        if pieces.robber and pieces.robber != board.robber and state.rolls:
            self._doubt_the_robber(pieces.robber, serial=0, is_after_the_roll=False)

    def _follow_buildings(self, before: Pieces, pieces: Pieces) -> None:
        """Take the corners that have changed, the emptied ones first."""
        emptied = [old.corner for old in before.buildings if not buildings.seen_at(pieces, old.corner)]
        emptied += [corner for corner in before.unseen if corner not in pieces.unseen]
        changed = [
            seen.corner for seen in pieces.buildings if _is_news(seen, buildings.seen_at(before, seen.corner))
        ]
        for corner in dict.fromkeys((*emptied, *changed)):
            self._enter(buildings.entry(self._head, pieces, corner))
            kind = buildings.difference(self._head.state, pieces, corner)
            if kind and not buildings.is_ruled_out(self._head, pieces, corner):
                self._about_corners[corner] = AboutACorner(kind, corner, next(self._serials))

    def _follow_robber(self, before: Pieces, pieces: Pieces, last_clear: float) -> None:
        """Take a change of the robber. `last_clear` is when, in the game's time, it had yet to happen."""
        state, place = self._head.state, pieces.robber
        board, is_known = require_board(state), not robber.possible_numbers(state)
        was_tapped = any(
            isinstance(step.event, e.Robber) and step.event.source != SOURCE
            for step in self._head.since_the_roll()
        )
        if (is_known and place == board.robber) or (
            is_known and was_tapped and before.robber != board.robber
        ):
            return
        if not state.rolls and not (place and pieces.is_robber_sure):  # he may still be in the box
            return
        may_be_digur = is_known and place and board.lands[place].terrain == "desert" and state.holder(DIGUR)
        roll, asked = next(self._head.rolls(), None), self._about_the_robber
        is_after_the_roll = not roll or (roll.event.play_seconds or 0) <= last_clear
        if not (place and pieces.is_robber_sure) or may_be_digur:
            self._doubt_the_robber(place, next(self._serials), is_after_the_roll=is_after_the_roll)
        elif is_known or place != before.robber or asked:
            was_known = is_known or (state.roll is not None and state.roll.is_robber_settled)
            self._enter(e.Robber(place, after_the_roll=(was_known and is_after_the_roll) or None))

    def _doubt_the_robber(self, seen_on: e.Hex | None, serial: int, *, is_after_the_roll: bool) -> None:
        """Ask where he is. Until that is answered, his place is in doubt, so no call is silenced."""
        state = self._head.state
        stood_on = None if robber.possible_numbers(state) else require_board(state).robber
        stood_on = stood_on or (self._about_the_robber and self._about_the_robber.stood_on) or None
        asked = AboutTheRobber(seen_on, stood_on, serial)
        if asked in self._asked or not (seen_on or stood_on):
            return
        self._asked.add(asked)
        if stood_on and not robber.possible_numbers(state):
            self._enter(e.Robber(stood_on, or_elsewhere=True, after_the_roll=is_after_the_roll or None))
        self._about_the_robber = asked

    def _after_a_roll(self, pieces: Pieces) -> None:
        head = self._head
        if not (isinstance(head.event, e.Roll) and head.before):
            return
        if self._waits_for_a_roll:
            self._waits_for_a_roll = False
            self._ask_what_differs(pieces)
        earlier, is_a_seven = head.before.event, head.state.sevens > head.before.state.sevens
        if is_a_seven:
            self._about_the_robber = None
        is_a_move = isinstance(earlier, e.Robber) and earlier.source == SOURCE and not earlier.or_elsewhere
        is_soon = (head.event.play_seconds or 0) - (earlier.play_seconds or 0) < LATE_SEVEN_SECONDS
        was_known = head.before.before is not None and not robber.possible_numbers(head.before.before.state)
        if (
            is_a_seven
            and is_a_move
            and is_soon
            and was_known
            and head.event.source == "touch"
            and pieces.robber
        ):
            self._enter(e.Robber(pieces.robber))

    def _enter(self, event: e.Event | None) -> None:
        if event:
            self._game.submit([event], SOURCE)


def _is_news(seen: SeenBuilding, before: SeenBuilding | None) -> bool:
    """Whether a building is another than it was, or has become sure."""
    if not before or (seen.colour, seen.piece, seen.doubts) != (before.colour, before.piece, before.doubts):
        return True
    return seen.sure > before.sure or (seen.piece == "city" and seen.is_piece_sure > before.is_piece_sure)
