"""The scene on the canvas, with its motion and its pressed look. Neither lays anything out."""

import time
from collections.abc import Iterator
from typing import Any

from kivy.graphics import InstructionGroup, PopMatrix, PushMatrix, Scale, Translate

from kivy_ui.scene.marks import Box, Mark
from kivy_ui.scene.motion import Choreographer, Piece
from kivy_ui.scene.scene import Scene, Target
from kivy_ui.scene.theme import PRESSED, PRESSED_EDGE
from kivy_ui.window.painter import Painter

FINGERTIP = 44  # the pressed look of a place on a map


class SceneCanvas:
    def __init__(self, canvas: Any, painter: Painter) -> None:
        self.painter = painter
        self._still, self._pressed = InstructionGroup(), InstructionGroup()
        canvas.add(self._still)
        canvas.add(self._pressed)
        self._marks: list[Mark] = []
        self._pieces: list[Piece] = []
        self._choreographer = Choreographer()
        self._poses: dict[str, tuple[Any, Any]] = {}

    @property
    def is_moving(self) -> bool:
        return bool(self._choreographer.motions)

    def forget_motion(self) -> None:
        self._choreographer = Choreographer()

    def resize(self, painter: Painter) -> None:
        self.painter, self._marks = painter, []
        self.forget_motion()

    def show(self, scene: Scene) -> bool:
        """Put a scene on the canvas. False if it looks as the last one did, so that no frame is needed."""
        self._choreographer.follow(scene.pieces, time.monotonic())
        if scene.marks == self._marks and set(self._choreographer.motions) == set(self._poses):
            return False
        self._marks, self._pieces = scene.marks, scene.pieces
        self._fill()
        self._pose(time.monotonic())
        return True

    def move(self) -> None:
        """Advance the motion by one frame. A piece that has arrived goes back among the others."""
        now = time.monotonic()
        self._choreographer.drop_finished(now)
        if set(self._choreographer.motions) != set(self._poses):
            self._fill()
        self._pose(now)

    def press(self, target: Target | None) -> None:
        if self._pressed.children:
            self._pressed.clear()
        if target:
            rect, radius = (
                (target.rect.centred(FINGERTIP), FINGERTIP) if target.snaps else (target.rect, target.radius)
            )
            look = [Box(rect, PRESSED, radius, 0), Box(rect, PRESSED_EDGE, radius, 3)]
            for instructions in self.painter.paint(look):
                self._pressed.add(instructions)

    def _fill(self) -> None:
        """Refill the canvas. Moving pieces come last, so that they pass over the rest."""
        painted = self.painter.paint(self._marks)
        moving = list(self._moving_pieces())
        lifted = {index for piece in moving for index in piece.marks}
        self._still.clear()
        self._poses = {}
        for index, instructions in enumerate(painted):
            if index not in lifted:
                self._still.add(instructions)
        for piece in moving:
            x, y, w, h = self.painter.pixels(piece.rect)
            shift, scale = self._poses[piece.key] = Translate(), Scale(origin=(x + w / 2, y + h / 2))
            for instructions in (
                PushMatrix(),
                shift,
                scale,
                *(painted[index] for index in piece.marks),
                PopMatrix(),
            ):
                self._still.add(instructions)

    def _moving_pieces(self) -> Iterator[Piece]:
        """The pieces that move. Of two where one holds the other, only the inner one does."""
        motions, taken_to = self._choreographer.motions, 0
        for piece in self._pieces:
            if piece.key in motions and piece.marks.start < taken_to:
                del motions[piece.key]
            elif piece.key in motions:
                taken_to = piece.marks.stop
                yield piece

    def _pose(self, now: float) -> None:
        for key, (shift, scale) in self._poses.items():
            across, down, wide, high = self._choreographer.motions[key].pose(now)
            shift.xy = across * self.painter.scale, -down * self.painter.scale
            scale.xyz = wide, high, 1
