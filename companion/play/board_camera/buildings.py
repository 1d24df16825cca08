"""What a building that the camera sees, or no longer sees, means for the game. Pure."""

from collections import Counter

from companion.devices.camera_reader import SOURCE
from companion.play.board_camera.watch import Difference
from companion.rules import events as e
from companion.rules.board import require_board
from companion.rules.island.geometry import adjacent_corners
from companion.rules.state import State
from companion.rules.step import Step
from hardware.camera.sight import Pieces, SeenBuilding


def seen_at(pieces: Pieces, corner: e.Corner) -> SeenBuilding | None:
    return next((building for building in pieces.buildings if building.corner == corner), None)


def seat_of(state: State, seen: SeenBuilding) -> int | None:
    return next((seat for seat in state.seats if state.player(seat).colour == seen.colour), None)


def difference(state: State, pieces: Pieces, corner: e.Corner) -> Difference | None:
    """How the camera and the game differ at a corner. What it cannot see does not differ."""
    seen, built = seen_at(pieces, corner), require_board(state).buildings.get(corner)
    if not seen:
        return "gone" if built and corner not in pieces.unseen else None
    if not built or (seen.sure and seat_of(state, seen) not in (None, built.seat)):
        return "built"
    return "city" if (seen.piece, built.piece) == ("city", "settlement") else None


def entry(head: Step, pieces: Pieces, corner: e.Corner) -> e.Event | None:
    """The event that a change at this corner is, if the camera is sure and the rules allow it."""
    state, seen = head.state, seen_at(pieces, corner)
    board, kind = require_board(state), difference(state, pieces, corner)
    if kind == "gone":  # a player who has thought again
        placed = _placing(head, corner)
        is_fresh = placed is not None and placed.state.rolls == state.rolls and placed.event.source == SOURCE
        return e.Remove(corner) if is_fresh and board.buildings[corner].piece == "settlement" else None
    if not (kind and seen and seen.sure and (seat := seat_of(state, seen))):
        return None
    if kind == "city":
        return e.Build(seat, "city", corner) if seen.is_piece_sure and state.rolls else None
    is_free = corner not in board.buildings and not _neighbours(state, corner)
    return e.Build(seat, "settlement", corner) if is_free else None


def is_ruled_out(head: Step, pieces: Pieces, corner: e.Corner) -> bool:
    """Whether a change is not worth a question, as when the table has just tapped it in, there or beside."""
    state, seen = head.state, seen_at(pieces, corner)
    if seen and difference(state, pieces, corner) == "city":
        is_new = (placed := _placing(head, corner)) is not None and placed.state.rolls == state.rolls
        return not state.rolls or (is_new and not seen.is_piece_sure)
    return any(_was_just_tapped(head, near) for near in (corner, *_neighbours(state, corner)))


def is_likely(state: State, kind: Difference, seen: SeenBuilding | None) -> bool:
    """Whether a difference in a first picture is worth a question. Hardly anybody has a city by one roll."""
    if not seen:
        return True
    if kind == "city":
        return state.rolls > (0 if seen.is_piece_sure else 1)
    return seen.sure or seat_of(state, seen) is not None


def are_left_over(pieces: Pieces) -> bool:
    """Whether these are more than the starting settlements."""
    sure = [building for building in pieces.buildings if building.sure]
    has_a_city = any(building.piece == "city" and building.is_piece_sure for building in sure)
    return has_a_city or max(Counter(building.colour for building in sure).values(), default=0) > 2


def _neighbours(state: State, corner: e.Corner) -> list[e.Corner]:
    return [other for other in adjacent_corners(corner) if other in require_board(state).buildings]


def _placing(head: Step, corner: e.Corner) -> Step | None:
    return next(
        (step for step in head.story() if isinstance(step.event, e.Build) and step.event.corner == corner),
        None,
    )


def _was_just_tapped(head: Step, corner: e.Corner) -> bool:
    placed = _placing(head, corner)
    return placed is not None and placed.event.source != SOURCE and placed.state.rolls == head.state.rolls
