"""What moves from one scene to the next. The marks stay as they were laid out: only a pose changes."""

from collections.abc import Sequence
from typing import NamedTuple

from kivy_ui.scene.rect import Rect

SECONDS = 0.35
HEAD_START = 0.5  # a call is this far on its way in its first frame, so that the news is never late
EDGE_ON = 0.12  # of its width, as a tile begins to turn


class Piece(NamedTuple):
    """A run of a scene's marks that moves as one."""

    key: str
    rect: Rect
    marks: range
    side: object = None  # when this changes, it turns over
    home: object = None  # when this changes, it crosses from where it last was
    rises_from: Rect | None = None  # where it comes from when it appears


class Pose(NamedTuple):
    """How a piece is shifted and scaled, about its centre."""

    across: float = 0
    down: float = 0
    wide: float = 1
    high: float = 1


class Motion(NamedTuple):
    first: Pose
    began: float

    def is_over(self, now: float) -> bool:
        return now - self.began >= SECONDS

    def pose(self, now: float) -> Pose:
        left = max(0.0, 1 - (now - self.began) / SECONDS) ** 3  # quick at first, then settling
        return Pose(*(rest + (first - rest) * left for first, rest in zip(self.first, Pose(), strict=True)))


class Choreographer:
    """Remembers where each piece last was, also while another screen hid it."""

    def __init__(self) -> None:
        self.motions: dict[str, Motion] = {}
        self._last_seen: dict[str, Piece] = {}
        self._on_screen: set[str] | None = None

    def follow(self, pieces: Sequence[Piece], now: float) -> None:
        """Start the motions for a new scene. What was moving, and is still there, moves on."""
        keys = {piece.key for piece in pieces}
        self.motions = {key: motion for key, motion in self.motions.items() if key in keys}
        for piece in pieces:
            if first := self._first_pose(piece):
                self.motions[piece.key] = Motion(first, now)
            if not piece.rises_from:
                self._last_seen[piece.key] = piece
        self._on_screen = keys

    def drop_finished(self, now: float) -> None:
        self.motions = {key: motion for key, motion in self.motions.items() if not motion.is_over(now)}

    def _first_pose(self, piece: Piece) -> Pose | None:
        if self._on_screen is None:  # the first scene is simply there
            return None
        if piece.rises_from:
            is_new = piece.key not in self._on_screen
            return _coming_from(piece.rises_from, piece.rect, 1 - HEAD_START) if is_new else None
        last = self._last_seen.get(piece.key, piece)
        if last.home != piece.home:
            return _coming_from(last.rect, piece.rect, 1)
        return Pose(wide=EDGE_ON) if last.side != piece.side else None


def _coming_from(start: Rect, end: Rect, share: float) -> Pose:
    """The pose of a piece that has this share of its way still to go."""
    (from_x, from_y), (to_x, to_y) = start.centre, end.centre
    size = 1 + (start.h / end.h - 1) * share
    return Pose((from_x - to_x) * share, (from_y - to_y) * share, size, size)
