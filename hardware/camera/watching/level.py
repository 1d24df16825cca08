"""Learns how dice that lie flat seem to lean under this camera, and marks one that leans otherwise. Pure."""

from collections import deque
from statistics import median

from hardware.camera.seeing.dice import Die, with_cocked_marked

KEPT_THROWS = 15
LEAST_THROWS = 2
FAR_APART = 2.5  # in edges. Nearer dice say little about the perspective.
# A die is cocked if it differs from the other by so many times the usual, within these bounds:
TIMES_THE_USUAL = 3.5
COCKED = (0.25, 0.33)  # differences in lean, of about 15 and 20 degrees
OTHER_SIZE = 1.12
PLAINLY_A_DIE = 0.995

Pair = tuple[Die, Die]


class Level:
    def __init__(self, longer_side: int) -> None:
        """`longer_side` is the picture's, in pixels."""
        self._longer_side = longer_side
        self._pairs: deque[Pair] = deque(maxlen=KEPT_THROWS)

    def learn(self, pair: Pair) -> None:
        one, other = with_cocked_marked(list(pair), self._longer_side)
        if not (one.doubt or other.doubt) and one.spot.gap(other.spot) > FAR_APART:
            self._pairs.append(pair)

    def with_cocked_marked(self, pair: Pair) -> Pair:
        """Compares the two dice with each other, so that a camera that was aimed anew does no harm."""
        cocked = self._leaning(pair) or _on_its_edge(pair)
        one, other = (die._replace(doubt="cocked") if die == cocked else die for die in pair)
        return one, other

    def _leaning(self, pair: Pair) -> Die | None:
        if len(self._pairs) < LEAST_THROWS:
            marked = with_cocked_marked(list(pair), self._longer_side)
            return next((die for die in pair if die not in marked), None)
        perspective = median(((_lean(a) - _lean(b)) / (_place(a) - _place(b))).real for a, b in self._pairs)

        def tilt(die: Die) -> complex:
            return _lean(die) - perspective * _place(die)

        usual = median(abs(tilt(a) - tilt(b)) for a, b in self._pairs)
        one, other = pair
        if abs(tilt(one) - tilt(other)) < min(max(TIMES_THE_USUAL * usual, COCKED[0]), COCKED[1]):
            return None
        flat = [tilt(die) for each in self._pairs for die in each]
        return max(pair, key=lambda die: median(abs(tilt(die) - each) for each in flat))


def _on_its_edge(pair: Pair) -> Die | None:
    """The two faces of a die on its edge can pass for one flat face, though of an odd size."""
    smaller, larger = sorted(die.spot.edge for die in pair)
    odd = min(pair, key=lambda die: die.presence)
    return odd if larger > OTHER_SIZE * smaller and odd.presence < PLAINLY_A_DIE and not odd.doubt else None


def _lean(die: Die) -> complex:
    return complex(*die.lean)


def _place(die: Die) -> complex:
    return complex(die.spot.x, die.spot.y)
