"""Which of the dice at one rest are those of the rest before. Pure."""

from typing import Literal, NamedTuple

from hardware.camera.seeing.dice import Die
from hardware.camera.seeing.nets import Spot

# In edges of a die:
SAME_PLACE = 0.25
COVERED = 0.5  # how far off a die may seem while a finger covers part of it
PART = 0.85  # a die that now looks smaller than this is partly covered

# Litter looks as that place did with no die on it. What is unchanged looks as a die there last did.
Past = Literal["new", "unchanged", "litter"]


class Seen(NamedTuple):
    die: Die
    past: Past = "new"
    start: Spot | None = None  # where it lay at the last rest, if it was in sight ever since


class Rest(NamedTuple):
    """One sight of the tray at rest, and what led to it."""

    seen: list[Seen]
    at: float
    has_rolled: bool = False  # since the last rest, something passed over the tray that no hand held
    was_bare: bool = False  # at some moment since then
    has_hand: bool = False
    was_dark: bool = False  # at the last rest, so that dice may have been lying there unseen


def followed(known: list[Die], seen: list[Seen], rest: Rest) -> dict[Die, Seen]:
    """Each known die that is still in sight, with how it is seen now."""
    found: dict[Die, Seen] = {}
    for old in known:
        same = [each for each in seen if each not in found.values() and _is_the_same(each, old, rest)]
        if same:
            found[old] = min(same, key=lambda each: each.die.spot.gap(old.spot))
    return found


def _is_the_same(seen: Seen, old: Die, rest: Rest) -> bool:
    """Whether a die has lain still, or has slid in plain sight, and so was not thrown."""
    die, gap = seen.die, seen.die.spot.gap(old.spot)
    is_partly_covered = bool(die.doubt) or die.spot.edge < PART * old.spot.edge
    may_match = die.value == old.value or is_partly_covered or old.doubt in ("hidden", "unclear")
    if seen.start and seen.start.gap(old.spot) < SAME_PLACE and may_match:
        return True
    if seen.past == "unchanged":
        return may_match and gap < COVERED
    if is_partly_covered:
        return gap < COVERED and (rest.has_hand or not (rest.has_rolled or rest.was_bare))
    return may_match and gap < SAME_PLACE and not (rest.has_rolled or rest.was_bare)
