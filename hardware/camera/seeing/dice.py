"""The dice in a picture. One net finds what may be a die, and another reads it from several sides."""

import math
from itertools import combinations
from typing import Literal, NamedTuple

import numpy as np

from hardware.camera.seeing import clutter
from hardware.camera.seeing.inputs import FINDER_EDGE, FINDER_EDGES, HIDDEN, NO_DIE, Picture
from hardware.camera.seeing.nets import Nets, Spot

DieDoubt = Literal["", "hidden", "unclear", "cocked"]

LONGEST_SIDE = 896  # the finder never sees more pixels than this
MOST_SPOTS = 30
# Each die is read at these angles and sizes. The readings must agree with each other, and with the pips.
VIEWS = ((0.0, 1.0), (0.8, 1.1), (2.0, 0.92), (3.5, 1.0), (4.3, 1.06), (5.5, 0.96))
SURE = 0.9
WORTH_READING, SURE_HEAT, CLEAR_HEAT = 0.4, 0.65, 0.8  # by the finder
KNOWN_SIZE = 0.18  # is added to that for what is as large as the dice last thrown
LEAST_PRESENCE = 0.45
MOST_LEAN = math.sin(math.radians(42))  # beyond this a side may pass for the top
WIDEST_VIEW = 1.3  # in radians, across the picture
COCKED = 0.33  # a difference in lean of about 20 degrees
OVERLAPS = 0.62  # in edges: two dice cannot lie this close
TWO_FACES = 0.85  # in edges: the two faces that a cocked die shows are closer than this


class Die(NamedTuple):
    spot: Spot
    value: int  # if in doubt, the best guess
    doubt: DieDoubt
    presence: float  # how likely it is a die at all
    lean: tuple[float, float]
    heat: float  # how much the finder took it for a die


class Eyes:
    def __init__(self) -> None:
        self._nets = Nets()

    def look(self, picture: Picture, longest_side: int = LONGEST_SIDE, edge: float = 0) -> list[Die]:
        """Every die, and all that may be one, from left to right. Their edge, if known, saves work."""
        return with_cocked_marked(self.look_at_each(picture, longest_side, edge), max(picture.shape[:2]))

    def look_at_each(self, picture: Picture, longest_side: int, edge: float = 0) -> list[Die]:
        """As `look`, but it does not compare how the dice lean."""
        scales = [_scale_for(edge)] if edge else _scales(picture, longest_side)
        peaks = (peak for scale in scales for peak in self._nets.find(picture, scale))
        warmed = ((heat + KNOWN_SIZE * (0.8 < edge / spot.edge < 1.25), spot) for heat, spot in peaks)
        found = [(heat, spot) for heat, spot in warmed if heat >= WORTH_READING]
        spots: dict[Spot, float] = {}
        for heat, spot in sorted(found, reverse=True)[:MOST_SPOTS]:
            if not any(_is_same(spot, other) for other in spots):
                first = self._nets.read(picture, spot)
                is_new = not any(_is_same(first.spot, other) for other in spots)
                if is_new and (first.chances[NO_DIE] < 0.9 or heat > SURE_HEAT):
                    spots[first.spot] = heat
        dice = [self.read(picture, spot, heat) for spot, heat in spots.items()]
        likely = _without_clutter(picture, [die for die in dice if die.presence > LEAST_PRESENCE])
        return sorted(_without_overlaps(likely))

    def read(self, picture: Picture, spot: Spot, heat: float) -> Die:
        readings = [self._nets.read(picture, spot, angle, zoom) for angle, zoom in VIEWS]
        # Whether it is a die is one question, and what it shows if it is one is another.
        if_a_die = np.array([reading.chances / (1 + 1e-6 - reading.chances[NO_DIE]) for reading in readings])
        chances = if_a_die.mean(0)
        value = int(chances[1:7].argmax()) + 1
        is_clear = _is_clear(if_a_die[:, value], sum(reading.pips == value for reading in readings))
        no_die = float(np.mean([reading.chances[NO_DIE] for reading in readings]))
        presence = _presence(no_die, heat, has_many_clear_pips=is_clear and value > 2)
        across, down = np.mean([reading.lean for reading in readings], 0).tolist()
        doubt: DieDoubt = ""
        if not is_clear or presence < SURE:
            doubt = "hidden" if chances[HIDDEN] > 0.3 else "unclear"
        elif math.hypot(across, down) > MOST_LEAN:
            doubt = "cocked"
        placed = Spot(*np.mean([reading.spot for reading in readings], 0).tolist())
        return Die(placed, value, doubt, presence, (across, down), heat)


def with_cocked_marked(dice: list[Die], longer_side: int) -> list[Die]:
    """Dice that lie flat lean alike. Of two that do not, the steeper is cocked, or one is misread."""
    sure = [die for die in dice if not die.doubt]
    at_odds = (pair for pair in combinations(sure, 2) if _unexplained_lean(*pair, longer_side) > COCKED)
    cocked = [max(pair, key=lambda die: math.hypot(*die.lean)) for pair in at_odds]
    return [die._replace(doubt="cocked") if die in cocked else die for die in dice]


def _unexplained_lean(one: Die, other: Die, longer_side: int) -> float:
    """Perspective makes each seem to lean away from the other."""
    apart = complex(other.spot.x - one.spot.x, other.spot.y - one.spot.y)
    difference = (complex(*other.lean) - complex(*one.lean)) * abs(apart) / (apart or 1)
    perspective = WIDEST_VIEW * abs(apart) / longer_side
    return math.hypot(difference.real - min(max(difference.real, 0), perspective), difference.imag)


def _is_clear(chances: Picture, counted_alike: int) -> bool:
    """By a value's chance in each view, and the views that counted so many pips.

    The surer either of the two is, the less is asked of the other.
    """
    return bool(
        (chances.min() > 0.95 and counted_alike >= 2)
        or (chances.mean() > SURE and chances.min() > 0.5 and counted_alike >= 4)
        or (chances.mean() > 0.7 and counted_alike == len(VIEWS))
    )


def _presence(no_die: float, heat: float, *, has_many_clear_pips: bool) -> float:
    """Both nets must take it for a die, unless one is sure. A stain can pass for one pip or two."""
    by_the_reader = 1 - no_die * (0.25 if heat > SURE_HEAT else 1)
    return by_the_reader if has_many_clear_pips and no_die < 0.1 else by_the_reader * min(1, heat / SURE_HEAT)


def _scales(picture: Picture, longest_side: int) -> list[float]:
    """Halving, until a die that fills the picture has the finder's size."""
    scales = [min(1.0, longest_side / max(picture.shape[:2]))]
    while min(picture.shape[:2]) * scales[-1] * 0.8 > FINDER_EDGES[1]:
        scales.append(scales[-1] / 2)
    return scales


def _scale_for(edge: float) -> float:
    """In steps, since OpenCV sets a net up anew for each size of picture."""
    return math.pow(2, round(2 * math.log2(FINDER_EDGE / edge)) / 2)


def _is_same(one: Spot, other: Spot) -> bool:
    return one.gap(other) < 0.2 and abs(math.log(one.edge / other.edge)) < 0.25


def _without_clutter(picture: Picture, dice: list[Die]) -> list[Die]:
    """Leave out keys, and beside the box's two dice also whatever is less plainly a die than they are."""
    of_the_box = [die for die in dice if die.presence > SURE and clutter.is_red_or_yellow(picture, die.spot)]
    pairs = [pair for pair in combinations(of_the_box, 2) if pair[0].spot.gap(pair[1].spot) > OVERLAPS]
    has_a_clear_pair = any(min(one.heat, other.heat) > CLEAR_HEAT for one, other in pairs)

    def is_clutter(die: Die) -> bool:
        is_faint = die.heat < CLEAR_HEAT
        if has_a_clear_pair and is_faint and (die.doubt or die.heat < SURE_HEAT):
            return True
        if die.value != 1 and die.doubt != "unclear":
            return False
        if pairs and clutter.is_colourless(picture, die.spot):
            return die.value == 1 or is_faint
        return is_faint and clutter.is_one_of_many(picture, die.spot)

    return [die for die in dice if not is_clutter(die)]


def _without_overlaps(dice: list[Die]) -> list[Die]:
    """A pip can pass for a small die, a die's side for another die, and a tray for a large one."""
    kept: list[Die] = []
    for die in sorted(dice, key=_standing, reverse=True):
        rival = next((other for other in kept if _are_one_thing(die, other)), None)
        if not rival:
            kept.append(die)
        elif not (die.doubt or rival.doubt) and die.value != rival.value and _are_of_a_size(die, rival):
            kept[kept.index(rival)] = rival._replace(doubt="unclear")
    return [die for die in kept if die.heat > CLEAR_HEAT or _are_of_a_size(die, kept[0])]


def _are_one_thing(one: Die, other: Die) -> bool:
    both_lean = min(math.hypot(*one.lean), math.hypot(*other.lean)) > COCKED
    may_be_cocked = both_lean and (one.doubt or other.doubt)
    return one.spot.gap(other.spot) < (TWO_FACES if may_be_cocked else OVERLAPS)


def _standing(die: Die) -> float:
    return die.heat * die.presence + (0.1 if die.doubt in ("", "cocked") else 0)


def _are_of_a_size(one: Die, other: Die) -> bool:
    return 0.55 < one.spot.edge / other.spot.edge < 1.8
