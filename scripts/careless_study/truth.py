"""Invents games by the rules alone: seeded helper play over recorded boards, or over dice with no board."""

from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import get_args

from companion.rules import events as e
from companion.rules import play, turns
from companion.rules.apply import apply
from companion.rules.prompts import alerts, is_useless
from companion.rules.tiles import HILDA, THOROLF, TILES, answers_rolls, in_tile_order
from companion.rules.timeline import Timeline
from companion.store.record import read_record
from scripts.careless_study.game import Deed, Game, Sight
from scripts.careless_study.sight import sight

ROLLS = 80
NEVER_ANSWERED = 1 / 5
USES_HILDA = 3 / 4  # of the calls that are answered, after a roll that brought nothing
USES_IN_TURN = 1 / 3
USES_BEFORE_ROLL = 1 / 6  # for the tiles that allow it
KEEPS = 1 / 2
PREFERS_A_CALLER = 1 / 2  # takes Hilda or Thorolf, if one is on offer
NUMBERS_EACH = 5  # with no board
BLOCKED = 1 / 10  # with no board: the robber is on the number


def on_board(record: Path, seed: int) -> Game:
    """The record gives the map, the dice, the buildings and the robber's moves."""
    start, *events = read_record(record).timeline.events
    assert isinstance(start, e.Start)
    first_roll = next(index for index, event in enumerate(events) if isinstance(event, e.Roll))
    name = f"{record.stem}, {len(start.players)} players, seed {seed}"
    random = Random(name)
    setup = (_start(len(start.players), random), *events[:first_roll])
    return _Players(setup, random).play(name, events[first_roll:])


def without_board(players: int, seed: int) -> Game:
    name = f"No board, {players} players, seed {seed}"
    random = Random(name)
    rolls = [e.Roll((random.randint(1, 6), random.randint(1, 6))) for _ in range(ROLLS)]
    return _Players((_start(players, random),), random).play(name, rolls)


def _start(players: int, random: Random) -> e.Start:
    """Thorolf is always in the game."""
    free = list(TILES)[players:]
    random.shuffle(free)
    free.sort(key=lambda tile: tile != THOROLF)
    seated = tuple(e.Seated(colour=colour) for colour in get_args(e.Colour)[:players])
    return e.Start(e.FORMAT, seated, in_tile_order(set(free[:players])))


class _Players:
    def __init__(self, setup: tuple[e.Event, ...], random: Random) -> None:
        timeline = Timeline(setup[0])
        for event in setup[1:]:
            timeline.add(event)
        self.setup, self.random, self.state = setup, random, timeline.state
        self.numbers = {seat: random.sample(get_args(e.Number), NUMBERS_EACH) for seat in self.state.seats}
        self.deeds: list[Deed] = []
        self.at_roll: dict[int, Sight] = {}
        self.at_end: dict[int, Sight] = {}
        self.paid: dict[int, set[int]] = {}
        self.unbuilt: list[e.Build] = []

    def play(self, name: str, events: Sequence[e.Event]) -> Game:
        for event in events:
            if isinstance(event, e.Roll):
                self._finish_turn()
                self._roll(event)
            elif isinstance(event, e.Robber):
                self._move_robber(event)
            elif isinstance(event, e.Build):
                self.unbuilt.append(event)
        self._finish_turn()
        return Game(name, self.setup, tuple(self.deeds), self.at_roll, self.at_end, self.paid)

    def _do(self, deed: Deed, *events: e.Event) -> None:
        self.deeds.append(deed)
        for event in events:
            self.state = apply(self.state, event)

    def _chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def _roll(self, event: e.Roll) -> None:
        assert event.dice
        rolls, roller = self.state.rolls + 1, self._next_roller()
        self._do(Deed("roll", rolls, roller, dice=event.dice), event)
        self.at_roll[rolls] = sight(self.state)
        self.paid[rolls] = set(filter(self._is_paid, self.state.seats))
        thrown = play.open_roll(self.state)
        if thrown.thorolf:
            self._keep_or_exchange(thrown.thorolf, unanswered=self._chance(NEVER_ANSWERED))
        holder = self.state.holder(HILDA)
        if holder and play.can_use(self.state, holder) and not self._chance(NEVER_ANSWERED):
            self._answer_hilda(holder)

    def _is_paid(self, seat: int) -> bool:
        thrown = play.open_roll(self.state)
        if thrown.harvest:
            return bool(thrown.harvest.gains[seat - 1])
        return thrown.total in self.numbers[seat] and not self._chance(BLOCKED)

    def _answer_hilda(self, seat: int) -> None:
        rolls, is_called = self.state.rolls, ("hilda", seat) in alerts(self.state)
        if seat in self.paid[rolls]:
            if is_called:
                self._do(Deed("got-some", rolls, seat, HILDA), e.Produced(seat))
        elif self._chance(USES_HILDA):
            self._use(seat)
        elif is_called:
            self._do(Deed("skip", rolls, seat, HILDA), e.Decline(seat))

    def _move_robber(self, event: e.Robber) -> None:
        assert self.state.board
        seat, place = turns.current_seat(self.state), "hex:{},{}".format(*event.hex)
        if self.state.board.robber_known:
            knights = e.Knights(seat, self.state.player(seat).knights + 1)
            self._do(Deed("knight", self.state.rolls, seat, place=place), knights, event)
        else:
            self._do(Deed("robber", self.state.rolls, seat, place=place), event)

    def _finish_turn(self) -> None:
        """A recorded building waits for its owner's turn."""
        if not self.state.rolls:
            return
        turn = self.state.turn
        for seat in (turns.seat_of(self.state, turn + n) for n in range(turns.turns_per_roll(self.state))):
            if self._has_a_use(seat) and play.can_use(self.state, seat) and self._chance(USES_IN_TURN):
                self._use(seat)
            for build in [build for build in self.unbuilt if build.seat == seat]:
                self.unbuilt.remove(build)
                place = "corner:{},{},{}".format(*build.corner)
                self._do(Deed("build", self.state.rolls, seat, place=place), build)
        roller = self._next_roller()
        may_begin = not play.why_not_before_roll(self.state, roller)
        if may_begin and self._has_a_use(roller) and self._chance(USES_BEFORE_ROLL):
            self._use(roller, before_roll=True)
        self.at_end[self.state.rolls] = sight(self.state)

    def _next_roller(self) -> int:
        return turns.seat_of(self.state, turns.next_rolling_turn(self.state))

    def _has_a_use(self, seat: int) -> bool:
        return not answers_rolls(self.state.player(seat).tile) and not is_useless(self.state, seat)

    def _use(self, seat: int, *, before_roll: bool = False) -> None:
        deed = Deed("use", self.state.rolls, seat, self.state.player(seat).tile, before_roll=before_roll)
        self._do(deed, e.Use(seat, before_roll=before_roll))
        self._keep_or_exchange(seat)

    def _keep_or_exchange(self, seat: int, *, unanswered: bool = False) -> None:
        player, offer = self.state.player(seat), self.state.offer
        deed = Deed("keep", self.state.rolls, seat, player.tile, unanswered=unanswered)
        if not player.moon and self._chance(KEEPS):
            self._do(deed, e.Flip(seat))
            return
        callers = list(filter(answers_rolls, offer))
        take = self.random.choice(callers if callers and self._chance(PREFERS_A_CALLER) else offer)
        self._do(deed._replace(kind="exchange", take=take), e.Exchange(seat, take))
