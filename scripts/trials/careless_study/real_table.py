"""A game as it goes on the real table, by rules of its own. The app sees nothing of it but the dice."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass
from random import Random
from typing import Literal, NamedTuple

from companion.rules.events import Corner, Hex
from companion.rules.island import maps
from companion.rules.island.geometry import adjacent_corners, corners_of, hexes_at
from companion.rules.tiles import TILES

ROLLS = 80
CALLERS = ("hilda", "thorolf")
BEFORE_THE_ROLL = ("digur", "kaja", "carla")
USES_HILDA = 3 / 4  # of her true calls
USES_IN_TURN, USES_BEFORE_ROLL = 1 / 3, 1 / 6
KEEPS = 1 / 2
PREFERS_A_CALLER = 1 / 2  # takes Hilda or Thorolf, if one is on offer
BUILDS, PLAYS_A_KNIGHT = 1 / 6, 1 / 9  # in a turn, from the second round on
MOVES_THE_PIRATE = 1 / 3  # in Seafarers


Kind = Literal["roll", "robber", "knight", "build", "use", "pause"]  # a pause comes just before each roll


class Deed(NamedTuple):
    kind: Kind
    seat: int
    rolls: int  # how many had been thrown by then; a roll counts itself
    turn: int  # paired turns count too
    dice: tuple[int, int] = (0, 0)
    hex: Hex | None = None  # where the robber went; None for the pirate
    corner: Corner | None = None
    tile: str = ""  # that was used; for a roll, the one that it truly calls
    take: str = ""  # in exchange; "" if the tile was kept
    is_before_roll: bool = False
    is_taken_up: bool = False  # for a roll: the tile that it calls is about to be used


@dataclass
class Held:
    tile: str
    moon: bool = False
    asleep: bool = False
    used_in: int = 0


class RealTable:
    def __init__(self, players: int, seed: int) -> None:
        self._random = random = Random(f"{players} players, seed {seed}")
        self.seats = range(1, players + 1)
        self.seafarers = random.random() < 1 / 3
        self.lands = {
            land.hex: land for land in maps.deal(maps.LARGE if players > 4 else maps.BASE, random.shuffle)
        }
        self._desert = self.robber = next(place for place, land in self.lands.items() if not land.number)
        self.held = {seat: Held(tile) for seat, tile in zip(self.seats, TILES, strict=False)}
        free = random.sample(list(TILES)[players:], len(TILES) - players)
        self.offer = sorted(free, key=lambda tile: tile != "thorolf")[:players]
        self.buildings: dict[Corner, int] = {}
        self.rolls = self.turn = 0
        self._knights = dict.fromkeys(self.seats, 0)
        for seat in (*self.seats, *reversed(self.seats)):
            self._settle(seat)

    def holder(self, tile: str) -> int | None:
        return next((seat for seat, held in self.held.items() if held.tile == tile), None)

    def hexes(self, seat: int) -> set[Hex]:
        corners = (corner for corner, owner in self.buildings.items() if owner == seat)
        return {place for corner in corners for place in hexes_at(corner) if place in self.lands}

    def numbers(self, seat: int) -> set[int]:
        return {number for place in self.hexes(seat) if (number := self.lands[place].number)}

    def is_paid(self, seat: int, total: int) -> bool:
        return any(self.lands[place].number == total for place in self.hexes(seat) - {self.robber})

    def robbed_number(self, seat: int) -> int | None:
        """That of the robber's hex, if the seat has built on it."""
        return self.lands[self.robber].number if self.robber in self.hexes(seat) else None

    def blocked_number(self, seat: int) -> int | None:
        """The same, if no other hex pays the seat on that number."""
        number = self.robbed_number(seat)
        return number if number and not self.is_paid(seat, number) else None

    def play(self) -> Iterator[Deed]:
        """Each deed, just after it has changed the table."""
        for rolls in range(ROLLS):
            roller = rolls % len(self.seats) + 1
            self._begin_turn(roller)
            has_played_a_knight = yield from self._before_the_roll(roller)
            yield from self._roll(roller)
            yield from self._rest_of_turn(roller, may_play_a_knight=not has_played_a_knight)
            if len(self.seats) > 4:
                partner = (roller + 2) % len(self.seats) + 1
                self._begin_turn(partner)
                yield from self._rest_of_turn(partner, may_play_a_knight=False)

    def _chance(self, probability: float) -> bool:
        return self._random.random() < probability

    def _deed(self, kind: Kind, seat: int) -> Deed:
        return Deed(kind, seat, self.rolls, self.turn)

    def _begin_turn(self, seat: int) -> None:
        self.turn += 1
        self.held[seat].asleep = False

    def _before_the_roll(self, seat: int) -> Generator[Deed, None, bool]:
        """Returns whether a Knight was played."""
        if (
            self.rolls
            and self.held[seat].tile in BEFORE_THE_ROLL
            and self._wants_to_use(seat, USES_BEFORE_ROLL)
        ):
            yield self._use(seat)._replace(is_before_roll=True)
        if self.rolls < len(self.seats) or not self._chance(PLAYS_A_KNIGHT / 2):
            return False
        yield self._move_robber("knight", seat)._replace(is_before_roll=True)
        return True

    def _roll(self, roller: int) -> Iterator[Deed]:
        yield self._deed("pause", roller)
        self.rolls += 1
        dice = self._random.randint(1, 6), self._random.randint(1, 6)
        tile = "thorolf" if sum(dice) == 7 else "hilda"
        seat = self.holder(tile)
        is_called = seat is not None and self._is_ready(seat) and not self.is_paid(seat, sum(dice))
        is_taken_up = is_called and (tile == "thorolf" or self._chance(USES_HILDA))
        yield self._deed("roll", roller)._replace(dice=dice, tile=tile * is_called, is_taken_up=is_taken_up)
        if seat and is_taken_up:
            yield self._use(seat)
        if sum(dice) == 7:
            yield self._move_robber("robber", roller)

    def _rest_of_turn(self, seat: int, *, may_play_a_knight: bool) -> Iterator[Deed]:
        if self.held[seat].tile not in CALLERS and self._wants_to_use(seat, USES_IN_TURN):
            yield self._use(seat)
        if self.rolls <= len(self.seats):
            return
        if may_play_a_knight and self._chance(PLAYS_A_KNIGHT / 2):
            yield self._move_robber("knight", seat)
        if self._chance(BUILDS) and (corner := self._settle(seat)):
            yield self._deed("build", seat)._replace(corner=corner)

    def _is_ready(self, seat: int) -> bool:
        return not self.held[seat].asleep and self.held[seat].used_in < self.turn

    def _wants_to_use(self, seat: int, probability: float) -> bool:
        tile = self.held[seat].tile
        is_useless = (tile == "digur" and not self.lands[self.robber].number) or (
            tile == "gregor" and not self._knights[seat]
        )
        return self._is_ready(seat) and not is_useless and self._chance(probability)

    def _use(self, seat: int) -> Deed:
        held, deed = self.held[seat], self._deed("use", seat)
        if held.tile == "digur":
            self.robber = self._desert
        self._knights[seat] -= held.tile == "gregor"
        if not held.moon and self._chance(KEEPS):
            self.held[seat] = Held(held.tile, moon=True, used_in=self.turn)
            return deed._replace(tile=held.tile)
        callers = [tile for tile in self.offer if tile in CALLERS]
        take = self._random.choice(callers if callers and self._chance(PREFERS_A_CALLER) else self.offer)
        self.offer[self.offer.index(take)] = held.tile
        self.held[seat] = Held(take, asleep=True, used_in=self.turn)
        return deed._replace(tile=held.tile, take=take)

    def _move_robber(self, kind: Literal["robber", "knight"], seat: int) -> Deed:
        """To a good hex of somebody else's."""
        self._knights[seat] += kind == "knight"
        if self.seafarers and self._chance(MOVES_THE_PIRATE):
            return self._deed(kind, seat)
        theirs = {place for other in self.seats for place in self.hexes(other)} - {self.robber}
        places = sorted(theirs - self.hexes(seat) or theirs)
        self.robber = self._random.choices(places, [self._pips(place) ** 2 + 0.01 for place in places])[0]
        return self._deed(kind, seat)._replace(hex=self.robber)

    def _settle(self, seat: int) -> Corner | None:
        """On one of the better free corners. A seat has five settlements."""
        corners = sorted({corner for place in self.lands for corner in corners_of(place)})
        free = [
            corner
            for corner in corners
            if all(near not in self.buildings for near in (corner, *adjacent_corners(corner)))
        ]
        if not free or list(self.buildings.values()).count(seat) == 5:
            return None
        free.sort(key=lambda corner: -sum(map(self._pips, hexes_at(corner))))
        corner = self._random.choice(free[:6])
        self.buildings[corner] = seat
        return corner

    def _pips(self, place: Hex) -> int:
        number = self.lands[place].number if place in self.lands else None
        return 6 - abs(7 - number) if number else 0
