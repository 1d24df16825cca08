"""Waits for the tray to come to rest, reads it twice, and says what was thrown."""

import math
from collections import deque
from functools import reduce
from operator import and_

from hardware.camera.seeing.dice import Die, Eyes, with_cocked_marked
from hardware.camera.seeing.inputs import Picture
from hardware.camera.seeing.still import is_out_of_scale
from hardware.camera.watching.change import Thumbnail, from_outside, looks_the_same
from hardware.camera.watching.tray import Seen, Throw, Tray

LONGEST_SIDE = 704  # for the finder, which is most of a reading's time
KEPT_SIGHTS = 6  # of the tray at rest. A hand is what is in none of them.
PART = 0.85  # of its edge. A die that now looks smaller than this is partly under the hand.
# In seconds:
BETWEEN_FRAMES = 0.075  # frames that come sooner are passed over
BETWEEN_LOOKS = 0.18  # while something moves at the border
PATIENCE = 0.5  # for a doubt to pass, before the table is asked
HAND = 1.5  # what lies beside the dice for this long without moving is no hand, or is not playing with them
RESTLESS = 3.0  # dice do not roll for longer, so this is a flicker or a moving shadow
DARK = 25  # a brightness at which dice may have been lying there unseen


class Watcher:
    def __init__(self, eyes: Eyes, thrown: int = 0) -> None:
        """`thrown` is the number of the last throw that was reported."""
        self.tray = Tray(thrown)
        self.rests = 0  # how often the tray has come to rest
        self._eyes = eyes
        self._previous: Thumbnail | None = None
        self._settled: tuple[Picture, Thumbnail] | None = None
        self._handless: deque[Thumbnail] = deque(maxlen=KEPT_SIGHTS)
        self._edge = 0.0  # of the dice last read for sure
        self._first_reading: list[Die] | None = None
        self._frame_at = self._looked_at = -math.inf
        self._calm_at = self._stirred_at = 0.0  # the last frame without motion, and the last with

    def wants(self, at: float) -> bool:
        return at - self._frame_at >= BETWEEN_FRAMES

    def feed(self, picture: Picture, at: float) -> Throw | None:
        now, previous = Thumbnail(picture), self._previous
        self._previous, self._frame_at = now, at
        if not (previous and self._settled):
            self._calm_at = self._stirred_at = at
            return self._settle(picture, now, self._look(picture), at)
        motion = now.differs_from(previous)
        if motion is None:
            self._calm_at = at
            if now.differs_from(self._settled[1]) is None:
                self._first_reading, self._stirred_at = None, at
                return None
        elif (motion != from_outside(motion)).any() and at - self._calm_at < RESTLESS:
            self._first_reading, self._stirred_at = None, at
            return None
        elif at - self._looked_at < BETWEEN_LOOKS:
            return None
        return self._read(picture, now, motion, at)

    def _read(self, picture: Picture, now: Thumbnail, motion: Picture | None, at: float) -> Throw | None:
        first, self._looked_at = self._first_reading, at
        if first and motion is None and not any(die.doubt for die in first):
            dice = with_cocked_marked(
                [self._eyes.read(picture, die.spot, die.heat) for die in first], picture
            )
        else:
            dice = self._look(picture)
        self._first_reading = dice
        if (
            motion is not None
            and (motion & now.around([die.spot for die in dice + self.tray.dice], 0.8)).any()
        ):
            self._first_reading, self._stirred_at = None, at
            return None
        if first is None:
            return None
        waited, agreed = at - self._stirred_at, _agree(first, dice)
        if waited < PATIENCE and (not agreed or any(die.doubt for die in dice)):
            return None
        if len(dice) < 2 and self._has_been_moved(picture, len(dice)):
            self._edge, self._first_reading = 0, None
            return None
        hand = self._hand(now, dice)
        if hand is not None and waited < HAND:
            return None
        if hand is not None:
            dice = [die for die in dice if not (_is_held(die, hand, now) or _is_part_of(die, self.tray.dice))]
        if not agreed:
            dice = [
                die if _was_read(die, first) else die._replace(doubt=die.doubt or "unclear") for die in dice
            ]
        return self._settle(picture, now, dice, at, with_hand=hand is not None)

    def _look(self, picture: Picture) -> list[Die]:
        dice = self._eyes.look(picture, LONGEST_SIDE, self._edge)
        sure = [die for die in dice if not die.doubt]
        return [die for die in dice if not is_out_of_scale(die, sure)]

    def _has_been_moved(self, picture: Picture, seen: int) -> bool:
        """There are more dice than were seen, since the camera is now nearer or further."""
        dice = self._eyes.look(picture, LONGEST_SIDE) if self._edge else []
        return sum(not die.doubt for die in dice) > seen

    def _hand(self, now: Thumbnail, dice: list[Die]) -> Picture | None:
        """Something that reaches in from outside, to where dice lie or lay."""
        spots = [die.spot for die in dice + self.tray.dice]
        hand = from_outside(reduce(and_, map(now.things_not_in, self._handless)))
        hand &= 1 - now.around(spots, 0.9)
        a_die = max((spot.edge / now.shrunk for spot in spots), default=0) ** 2
        return hand if hand.sum() > 2 * a_die and (hand & now.around(spots, 1.3)).any() else None

    def _settle(
        self, picture: Picture, now: Thumbnail, dice: list[Die], at: float, *, with_hand: bool = False
    ) -> Throw | None:
        seen = [Seen(die, self._was_there(picture, now, die)) for die in dice]
        self._settled, self._first_reading, self._stirred_at = (picture, now), None, at
        if not with_hand:
            self._handless.append(now)
        self._edge = next((die.spot.edge for die in dice if not die.doubt), self._edge)
        self.rests += 1
        return self.tray.settle(seen, at)

    def _was_there(self, picture: Picture, now: Thumbnail, die: Die) -> bool:
        if not self._settled:
            return True
        before, thumbnail = self._settled
        came_to_light = thumbnail.brightness() < min(DARK, now.brightness() / 2.5)
        return came_to_light or looks_the_same(picture, before, die.spot)


def _agree(first: list[Die], second: list[Die]) -> bool:
    return len(first) == len(second) and all(_was_read(die, first) for die in second)


def _was_read(die: Die, earlier: list[Die]) -> bool:
    return any(
        die.spot.gap(old.spot) < 0.15 and (die.value, die.doubt) == (old.value, old.doubt) for old in earlier
    )


def _is_held(die: Die, hand: Picture, now: Thumbnail) -> bool:
    ring = now.around([die.spot], 1.3) - now.around([die.spot], 0.9)
    return bool((hand & ring).sum() > 0.6 * ring.sum())


def _is_part_of(die: Die, lying: list[Die]) -> bool:
    """The pips that a hand leaves in sight can pass for a smaller die."""
    return any(die.spot.gap(old.spot) < 0.5 and die.spot.edge < PART * old.spot.edge for old in lying)
