"""The board's part of the reader. It works beside the dice, so that no throw is missed while it reads."""

from concurrent.futures import Future, ThreadPoolExecutor

from hardware.camera import messages as m
from hardware.camera.board.grid import Placement
from hardware.camera.board.nets import BoardNets
from hardware.camera.board.watcher import BoardWatcher, bounds
from hardware.camera.island import LARGE
from hardware.camera.seeing.inputs import Picture

LEAST_TRAY = 12  # in percent of the picture's side
MOVED = 5  # the same: a board that is nudged by less leaves the tray's part as it is


class BoardWatch:
    def __init__(self, *, in_step: bool) -> None:
        """With `in_step`, each frame is waited for, as suits a film that is read as fast as it decodes."""
        self.box: m.Area | None = None  # where the board is, while it is watched
        self.is_large = False
        self._in_step = in_step
        self._nets: BoardNets | None = None
        self._watcher: BoardWatcher | None = None
        self._thread = ThreadPoolExecutor(1, "board")
        self._job: Future[m.BoardNews | None] | None = None
        self._wish = m.BoardWish()

    def stop(self) -> None:
        """Forget the board, so that the next picture is a first one."""
        if self._job:
            self._job.result()
        self._watcher = self._job = self.box = None

    def step(self, picture: Picture, at: float, wish: m.BoardWish) -> m.BoardNews | None:
        """Hand the picture over if one is wanted, and return the news of an earlier one that is ready."""
        if not self._job:
            self._begin(picture, at, wish)
        if not (self._job and (self._in_step or self._job.done())):
            return None
        news, self._job = self._job.result(), None
        self._note_its_place(picture)
        return news

    def _note_its_place(self, picture: Picture) -> None:
        if not (placement := self._watcher and self._watcher.placement):
            self.box = None
            return
        box, self.is_large = share_of(placement, picture), placement.island == LARGE
        if not self.box or max(abs(new - old) for new, old in zip(box, self.box, strict=True)) > MOVED:
            self.box = box

    def _begin(self, picture: Picture, at: float, wish: m.BoardWish) -> None:
        before, self._wish = self._wish, wish
        if wish.purpose == "none":
            self.stop()
            return
        if wish.purpose == "lands" and wish != before:
            self._watcher = None
        self._nets = self._nets or BoardNets()
        watcher = self._watcher = self._watcher or BoardWatcher(self._nets)
        if wish.taps and wish != before:
            self._job = self._thread.submit(watcher.feed_with_taps, picture, at, wish.taps)
        elif watcher.wants(at) and not wish.taps:
            self._job = self._thread.submit(watcher.feed, picture, at, reads_lands=wish.purpose == "lands")


def share_of(placement: Placement, picture: Picture) -> m.Area:
    """The part of the picture that the board takes."""
    sides = picture.shape[1::-1] * 2
    left, top, right, bottom = (
        100 * edge // side for edge, side in zip(bounds(placement), sides, strict=True)
    )
    return left, top, right, bottom


def tray_beside(board: m.Area) -> m.Area | None:
    """The largest part of the picture that the board leaves free, if a tray fits there."""
    left, top, right, bottom = (min(100, max(0, edge)) for edge in board)
    free = {
        left: (0, 0, left, 100),
        top: (0, 0, 100, top),
        100 - right: (right, 0, 100, 100),
        100 - bottom: (0, bottom, 100, 100),
    }
    return free[max(free)] if max(free) >= LEAST_TRAY else None
