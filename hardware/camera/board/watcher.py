"""Watches a board: waits for hands to go, follows it when it is nudged, and says what is on it."""

import math
from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from hardware.camera.board import still
from hardware.camera.board.changes import Changes
from hardware.camera.board.flat import balanced, flattened, mapped
from hardware.camera.board.grid import Placement
from hardware.camera.board.locating import followed, locate, locate_by_taps
from hardware.camera.board.nets import BoardNets
from hardware.camera.board.pieces import covered_hexes
from hardware.camera.island import TERRAINS, Hex, centre_of, tip_of
from hardware.camera.messages import BoardLost, BoardNews, BoardSeen
from hardware.camera.seeing.inputs import Picture
from hardware.camera.sight import NoBoard, Sight
from hardware.camera.watching.change import Thumbnail, beyond

THUMBNAIL = 150  # pixels across the board, of which a settlement then has five
OTHER_LIGHT = 0.5  # as a logarithm
# In seconds:
BETWEEN_FRAMES = 0.28
RESTLESS = 2.0  # a picture that does not come to rest is looked at this often
HAND = 4.0  # what covers the board for longer is taken to lie there
OUT_OF_SIGHT = 8.0
SEARCHING = 5.0  # between two searches for a board that is not there


class BoardWatcher:
    def __init__(self, nets: BoardNets) -> None:
        self.placement: Placement | None = None
        self._nets = nets
        self._seen: tuple[Sight, Changes] | None = None
        self._previous: Thumbnail | None = None
        self._looked: Thumbnail | None = None  # None: look again, although nothing changes
        self._box: tuple[slice, slice] = np.s_[:, :]
        self._covered: set[Hex] = set()  # by what lies there
        self._frame_at = self._looked_at = self._searched_at = -math.inf
        self._clear_at = 0.0  # when the board was last known to be as it was told
        self._hidden_since: float | None = None
        self._why_not: NoBoard | None = None  # as last told

    def wants(self, at: float) -> bool:
        return at - self._frame_at >= BETWEEN_FRAMES

    def feed(self, picture: Picture, at: float, *, reads_lands: bool = False) -> BoardNews | None:
        """Take the next frame. With `reads_lands` the whole board is read anew each time."""
        now, previous = Thumbnail(picture[self._box], THUMBNAIL), self._previous
        self._previous, self._frame_at = now, at
        if previous and previous.colours.shape == now.colours.shape:
            difference = now.difference(previous)
            noise = now.noise_in(difference)
            if beyond(noise, difference) is not None:
                if at - max(self._looked_at, self._clear_at) < RESTLESS:
                    return None
            elif self._looked and _are_alike(now, self._looked, noise):
                self._clear_at = at
                return None
        self._looked, self._looked_at = now, at
        return (
            self._follow(picture, at)
            if self._seen and not reads_lands
            else self._search(picture, at, reads_lands)
        )

    def feed_with_taps(self, picture: Picture, at: float, shares: Sequence[tuple[float, float]]) -> BoardNews:
        """Read the board whose four outer hexes were tapped at these shares of the picture."""
        height, width = picture.shape[:2]
        found = locate_by_taps(self._nets, picture, [complex(x * width, y * height) for x, y in shares])
        self._frame_at = at
        return (
            BoardLost(found, by_taps=True)
            if isinstance(found, str)
            else self._read(picture, at, found, by_taps=True)
        )

    def _search(self, picture: Picture, at: float, is_wanted_now: bool) -> BoardNews | None:
        if not is_wanted_now and at - self._searched_at < SEARCHING:
            self._looked = None
            return None
        self._searched_at, found = at, locate(self._nets, picture)
        if not isinstance(found, str):
            return self._read(picture, at, found)
        if self._seen and self._hidden_since is not None and at - self._hidden_since < OUT_OF_SIGHT:
            self._looked = None
            return None
        self.placement, self._seen, self._box, self._hidden_since = None, None, np.s_[:, :], None
        is_news, self._why_not = found != self._why_not, found
        return BoardLost(found) if is_news else None

    def _read(self, picture: Picture, at: float, placement: Placement, *, by_taps: bool = False) -> BoardSeen:
        reading = still.read(self._nets, picture, placement)
        changes = Changes(self._nets, reading)
        self._seen, self._why_not = (replace(reading.sight, pieces=changes.pieces), changes), None
        self._covered, self._clear_at, self._hidden_since = covered_hexes(reading.hexes), at, None
        self._watch_at(placement, picture)
        return BoardSeen(self._seen[0], is_first=True, by_taps=by_taps)

    def _watch_at(self, placement: Placement, picture: Picture) -> None:
        """From this picture on, look for changes where the board now lies."""
        self.placement, (left, top, right, bottom) = placement, bounds(placement)
        self._box = np.s_[max(0, top) : max(top + 8, bottom), max(0, left) : max(left + 8, right)]
        self._previous = self._looked = Thumbnail(picture[self._box], THUMBNAIL)

    def _follow(self, picture: Picture, at: float) -> BoardNews | None:
        assert self._seen and self.placement
        (sight, changes), island = self._seen, self.placement.island
        if not (placement := followed(self._nets, picture, self.placement)):
            return self._search(picture, at, False) if self._has_waited(at) else None
        self._watch_at(placement, picture)
        fine = balanced(flattened(picture, placement.mapping, island), island)
        flat = fine.coarse()
        hexes = {place: self._nets.read_hex(flat, centre_of(place), sides=1) for place in island.hexes}
        covered = covered_hexes(hexes)
        if not covered <= self._covered and not self._has_waited(at):
            return None
        if _is_another_board(sight, {place: int(one.terrain.argmax()) for place, one in hexes.items()}):
            return self._search(picture, at, False) if self._has_waited(at) else None
        self._covered, self._hidden_since, hidden_for = covered, None, at - self._clear_at
        changes.take(fine, flat, hexes, at)
        if changes.is_pending:
            self._looked = None
        else:
            self._clear_at = at
        if changes.pieces == sight.pieces:
            return None
        self._seen = replace(sight, pieces=changes.pieces), changes
        return BoardSeen(self._seen[0], hidden_for=hidden_for)

    def _has_waited(self, at: float) -> bool:
        """Whether the board has been hidden for longer than a hand stays. It is looked at again anyhow."""
        self._hidden_since = at if self._hidden_since is None else self._hidden_since
        self._looked = None
        return at - self._hidden_since >= HAND


def bounds(placement: Placement) -> tuple[int, int, int, int]:
    """The left, top, right and bottom of the island and the pieces on its coast, in pixels."""
    tips = np.array([tip_of(corner) for corner in placement.island.corners])
    pixels = mapped(placement.mapping, tips + 0.3 * (tips - tips.mean()) / np.abs(tips - tips.mean()).clip(1))
    return int(pixels.real.min()), int(pixels.imag.min()), int(pixels.real.max()), int(pixels.imag.max())


def _are_alike(now: Thumbnail, before: Thumbnail, noise: float) -> bool:
    """Whether nothing has changed. In the dark nothing differs, so far less light is a change too."""
    is_lit_alike = abs(math.log(now.mean.sum() / before.mean.sum())) < OTHER_LIGHT
    return is_lit_alike and beyond(noise, now.difference(before)) is None


def _is_another_board(sight: Sight, terrains: dict[Hex, int]) -> bool:
    """Whether most hexes show another terrain, as when the board was moved by a whole hex, or laid anew."""
    return sum(TERRAINS.index(seen.terrain) == terrains[seen.hex] for seen in sight.hexes) < len(terrains) / 2
