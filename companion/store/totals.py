"""What all the stored games add up to: the regulars, their league, the dice, and the helpers' uses."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from companion.rules.events import Colour
from companion.rules.summary import Summary, copies_key, each_once
from companion.store.league import League, Result, in_order_of_play
from companion.store.regulars import after_merges
from companion.store.shelf import Regular, SeatLink, Shelf

_Played = tuple[str, int, int]  # a game's date and number, and minus the seat: the greatest is listed first
_NEVER: _Played = "", 0, 0


class Standing(NamedTuple):
    """A regular as the list shows them."""

    id: str
    name: str
    colour: Colour  # the one that they took most often
    games: int  # finished or not, as a backup lists them. The league has the finished ones.
    wins: int


class Totals(NamedTuple):
    regulars: tuple[Standing, ...]  # those who played last come first
    tally: tuple[int, ...]  # how often 2 to 12 came up
    uses: Mapping[str, int]  # of each helper
    league: League


def totals_of(shelf: Shelf, games: Mapping[int, Summary]) -> Totals:
    counter = GameCounter()
    counter.update(shelf, games, games)
    return counter.totals(shelf)


class GameCounter:
    """Keeps the sums, so that a change costs only its own game. A game that is stored twice counts once."""

    def __init__(self) -> None:
        self._key_of: dict[int, object] = {}
        self._copies: dict[object, set[int]] = defaultdict(set)
        self._counted: dict[int, tuple[Summary, tuple[SeatLink, ...]]] = {}
        self._played: dict[str, dict[int, _Played]] = defaultdict(dict)  # these three are by regular
        self._last: dict[str, _Played] = {}  # it may be of a game that no longer counts
        self._colours: dict[str, Counter[Colour]] = defaultdict(Counter)
        self._results: dict[int, Result] = {}
        self._league: League | None = None  # of those results
        self._tally = [0] * 11
        self._uses: Counter[str] = Counter()

    def update(self, shelf: Shelf, games: Mapping[int, Summary], changed: Iterable[int]) -> None:
        """Count the changed games again. One that is not among `games` was deleted."""
        keys = set()
        for number in changed:
            self._subtract(number)
            if number in self._key_of:
                keys.add(key := self._key_of.pop(number))
                self._copies[key].remove(number)
            if number in games:
                key = self._key_of[number] = copies_key(number, games[number])
                keys.add(key)
                self._copies[key].add(number)
        for key in keys:
            copies = {number: games[number] for number in sorted(self._copies[key], reverse=True)}
            counting = each_once(copies)
            for number in copies.keys() - counting.keys():
                self._subtract(number)
            for number in counting.keys() - self._counted.keys():
                self._add(number, games[number], shelf.seats.get(number, ()))

    def totals(self, shelf: Shelf) -> Totals:
        counts_as = {regular_id: after_merges(shelf, regular_id).id for regular_id in shelf.regulars}
        if not self._league or self._league.people != counts_as:
            self._league = League(in_order_of_play(self._results.values()), counts_as)
        people: dict[str, list[str]] = defaultdict(list)
        for regular_id, person in counts_as.items():
            people[person].append(regular_id)
        rows = [self._row(shelf.regulars[person], ids, self._league) for person, ids in people.items()]
        rows.sort(key=lambda row: row[0], reverse=True)
        listed = tuple(standing for _last, standing in rows if shelf.regulars[standing.id].is_listed)
        return Totals(listed, tuple(self._tally), dict(+self._uses), self._league)

    def _row(self, regular: Regular, ids: list[str], league: League) -> tuple[_Played, Standing]:
        """When they last played, and their standing. `ids` are theirs and of those merged into them."""
        last = max(map(self._last_played, ids))
        colours = sum((self._colours[one] for one in ids), Counter[Colour]())
        _date, last_game, minus_seat = last
        last_colour = (
            self._counted[last_game][0].players[-minus_seat - 1].colour if last_game else regular.colour
        )
        usual = max([last_colour, *sorted(colours)], key=colours.__getitem__)
        games, wins = sum(len(self._played[one]) for one in ids), league.figures_of(regular.id).wins
        return last, Standing(regular.id, regular.name, usual, games, wins)

    def _last_played(self, regular_id: str) -> _Played:
        played, last = self._played[regular_id], self._last.get(regular_id, _NEVER)
        if played.get(last[1]) != last:
            last = self._last[regular_id] = max(played.values(), default=_NEVER)
        return last

    def _add(self, number: int, game: Summary, links: tuple[SeatLink, ...]) -> None:
        self._counted[number] = game, links
        self._sum_up(game, links, +1)
        if game.ended:
            self._results[number] = Result(number, game, tuple(link.regular for link in links))
            self._league = None
        for seat, link in enumerate(links, 1):
            played = self._played[link.regular][number] = game.began, number, -seat
            self._last[link.regular] = max(played, self._last.get(link.regular, _NEVER))

    def _subtract(self, number: int) -> None:
        if number in self._counted:
            game, links = self._counted.pop(number)
            self._sum_up(game, links, -1)
            if self._results.pop(number, None):
                self._league = None
            for link in links:
                self._played[link.regular].pop(number, None)

    def _sum_up(self, game: Summary, links: tuple[SeatLink, ...], sign: int) -> None:
        self._tally = [so_far + sign * rolls for so_far, rolls in zip(self._tally, game.tally, strict=True)]
        for helpers in game.helpers:
            for tile, uses in helpers.items():
                self._uses[tile] += sign * uses
        for player, link in zip(game.players, links, strict=False):
            self._colours[link.regular][player.colour] += sign
