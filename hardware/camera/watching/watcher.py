"""Waits for the tray to come to rest, reads it twice, and says what was thrown."""

import math

from hardware.camera.seeing.dice import SURE, Die, Eyes
from hardware.camera.seeing.inputs import Picture
from hardware.camera.watching.change import Thumbnail, beyond, from_outside
from hardware.camera.watching.following import Rest, Seen
from hardware.camera.watching.movement import Movement
from hardware.camera.watching.sights import Sights
from hardware.camera.watching.tray import SeenThrow, Tray

LONGEST_SIDE = 704  # for the finder, which is most of a reading's time
USUAL_EDGE = 1 / 14  # of the picture's longer side, until dice have been thrown
# In seconds:
BETWEEN_LOOKS = 0.18  # while something moves at the border
PATIENCE = 0.5  # for a doubt to pass, before the table is asked
HAND = 1.5  # what lies beside the dice for this long without moving is no hand, or is not playing with them
SETTLED_IN = 5.0  # what still reaches in after so long is part of the scene, as after a lamp was moved
RESTLESS = 3.0  # dice do not roll for longer, so this is a flicker or a moving shadow
DARK = 25  # a brightness at which dice may have been lying there unseen


class Watcher:
    def __init__(self, eyes: Eyes, longer_side: int, thrown: int = 0) -> None:
        """`longer_side` is a frame's, in pixels. `thrown` is the number of the last throw reported."""
        self.tray = Tray(longer_side, thrown)
        self.rests = 0  # how often the tray has come to rest
        self._eyes = eyes
        self._usual_edge = USUAL_EDGE * longer_side
        self._sights = Sights()
        self._previous: Thumbnail | None = None
        self._movement: Movement | None = None  # since the last rest
        self._noise = math.inf  # between the last two frames without motion
        self._edge = 0.0  # of the dice in the last sure throw
        self._hand_since = math.inf  # the first of the latest rests, if they all had a hand
        self._first_reading: list[Die] | None = None
        self._frame_at = self._looked_at = -math.inf
        self._calm_at = self._stirred_at = 0.0  # the last frame without motion, and the last with

    def feed(self, picture: Picture, at: float) -> list[SeenThrow]:
        """Takes the next frame, and returns what there is to report."""
        now, previous, movement = Thumbnail(picture), self._previous, self._movement
        self._previous, self._frame_at = now, at
        if not (previous and movement):
            self._calm_at = at
            return self._settle(picture, now, Rest([Seen(die) for die in self._look(picture)], at))
        difference = now.difference(previous)
        noise = now.noise_in(difference)
        motion = beyond(noise, difference)
        if motion is None:
            self._calm_at, self._noise = at, noise
            if beyond(noise, now.difference(movement.rest)) is None:
                self._start_over(at)
                self._movement = self._from_rest(movement.rest)
                return self.tray.overdue(at)
        else:
            movement.add(now, min(noise, self._noise))
            if (motion != from_outside(motion)).any() and at - self._calm_at < RESTLESS:
                self._start_over(at)
                return []
            if at - self._looked_at < BETWEEN_LOOKS:
                return []
        dice = self._read(picture, now, motion, at)
        rest = None if dice is None else self._rest(picture, now, dice, movement, is_calm=motion is None)
        return self._settle(picture, now, rest) if rest else []

    def _start_over(self, at: float) -> None:
        self._first_reading, self._stirred_at = None, at

    def _read(self, picture: Picture, now: Thumbnail, motion: Picture | None, at: float) -> list[Die] | None:
        """The dice, once two readings agree on them or patience has run out."""
        first, self._looked_at = self._first_reading, at
        if first and len(first) >= 2 and motion is None and not any(die.doubt for die in first):
            dice = [self._eyes.read(picture, die.spot, die.heat) for die in first]
        else:
            dice = self._look(picture)
        self._first_reading = dice
        if (
            motion is not None
            and (motion & now.around([die.spot for die in dice + self.tray.dice], 0.8)).any()
        ):
            self._start_over(at)
            return None
        if first is None:
            return None
        agreed = len(first) == len(dice) and all(_was_read(die, first) for die in dice)
        if at - self._stirred_at < PATIENCE and (not agreed or any(die.doubt for die in dice)):
            return None
        return [die if _was_read(die, first) else die._replace(doubt=die.doubt or "unclear") for die in dice]

    def _look(self, picture: Picture) -> list[Die]:
        return self._eyes.look_at_each(picture, LONGEST_SIDE, self._edge)

    def _rest(
        self, picture: Picture, now: Thumbnail, dice: list[Die], movement: Movement, *, is_calm: bool
    ) -> Rest | None:
        """What the tray is to be told, or None while a hand may still be at work."""
        at = self._frame_at
        has_waited = at - self._stirred_at >= HAND
        pasts = self._sights.compare(picture, dice)
        if movement.was_bare:  # so a die has landed there, although it looks like the last one
            pasts = {die: "new" if past == "unchanged" else past for die, past in pasts.items()}
        seen = [Seen(die, pasts[die], movement.start_of(die.spot)) for die in dice]
        is_plain = sum(pasts[die] == "new" and not die.doubt for die in dice) >= 2  # two have landed
        if not (is_plain or is_calm or has_waited):
            return None
        if not is_plain:
            seen += [
                Seen(die, start=movement.start_of(die.spot)) for die in self._overlooked(picture, now, seen)
            ]
        spots = [each.die.spot for each in seen] + [die.spot for die in self.tray.dice]
        may_be_a_hand = at - self._hand_since < SETTLED_IN
        has_hand = may_be_a_hand and self._sights.has_hand(now, spots, or_shadow=not is_plain)
        if has_hand and not has_waited:
            return None
        lacks_dice = not is_plain and (len(dice) < 2 or movement.has_rolled)
        if lacks_dice and self._has_been_moved(picture, dice):
            self._edge, self._first_reading = 0, None
            return None
        was_dark = movement.rest.brightness() < min(DARK, now.brightness() / 2.5)
        return Rest(seen, at, movement.has_rolled, movement.was_bare, has_hand, was_dark)

    def _overlooked(self, picture: Picture, now: Thumbnail, seen: list[Seen]) -> list[Die]:
        """New things of a die's size that the finder passed over, such as a die on its edge."""
        landed = [each.die for each in seen if each.die.presence > SURE and each.past == "new"]
        edge = self._edge or max((die.spot.edge for die in landed), default=self._usual_edge)
        spots = self._sights.new_things(now, edge, [each.die.spot for each in seen if each.past != "litter"])
        readings = ((spot, self._eyes.read(picture, spot, heat=0)) for spot in spots)
        return [die._replace(spot=spot, doubt="unclear", presence=SURE) for spot, die in readings]

    def _has_been_moved(self, picture: Picture, seen: list[Die]) -> bool:
        """Whether more dice are clear at another size, since the camera is now nearer or further."""
        dice = self._eyes.look_at_each(picture, LONGEST_SIDE) if self._edge else []
        return sum(not die.doubt for die in dice) > sum(not die.doubt for die in seen)

    def _settle(self, picture: Picture, now: Thumbnail, rest: Rest) -> list[SeenThrow]:
        throws = self.tray.settle(rest) + self.tray.overdue(rest.at)
        for throw in throws:
            if throw.is_sure:
                self._edge = throw.dice[0].spot.edge
        self._hand_since = min(self._hand_since, rest.at) if rest.has_hand else math.inf
        if not rest.has_hand:
            litter = [each.die for each in rest.seen if each.past == "litter"]
            self._sights.keep(picture, now, self.tray.dice, litter)
        self._movement = self._from_rest(now)
        self._start_over(rest.at)
        self.rests += 1
        return throws

    def _from_rest(self, rest: Thumbnail) -> Movement:
        return Movement(
            rest, [die.spot for die in self.tray.dice], self._edge or self._usual_edge, self._sights.empty
        )


def _was_read(die: Die, earlier: list[Die]) -> bool:
    return any(
        die.spot.gap(old.spot) < 0.15 and (die.value, die.doubt) == (old.value, old.doubt) for old in earlier
    )
