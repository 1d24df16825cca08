"""The league: what the finished games say of each regular. A game with no points counts only for wins."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from companion.rules.summary import Summary, places

LATEST = 10  # games in the short table
GAMES_FOR_A_RATE = 5  # with fewer, one evening decides a win rate
GAMES_FOR_A_FIGURE = 3  # a mean, or the results against one rival or from one starting place


class Result(NamedTuple):
    """A finished game."""

    number: int
    game: Summary
    regulars: tuple[str, ...]  # an id for each seat, as before any merge; "" for a seat with no name


@dataclass
class Figures:
    """One regular's sums over some games."""

    outcomes: list[bool] = field(default_factory=list)  # whether each game was won, from the first on
    points: list[int] = field(default_factory=list)  # in each game that has them

    @property
    def games(self) -> int:
        return len(self.outcomes)

    @property
    def wins(self) -> int:
        return sum(self.outcomes)

    @property
    def win_rate(self) -> float | None:
        return self.wins / self.games if self.games >= GAMES_FOR_A_RATE else None

    @property
    def mean_points(self) -> float | None:
        return sum(self.points) / len(self.points) if len(self.points) >= GAMES_FOR_A_FIGURE else None

    @property
    def longest_streak(self) -> int:
        return max((len(list(run)) for won, run in groupby(self.outcomes) if won), default=0)

    @property
    def present_streak(self) -> int:
        """The wins in a row up to the last game."""
        return next((count for count, won in enumerate(reversed(self.outcomes)) if not won), self.games)


class Rivalry(NamedTuple):
    rival: str
    games: int  # together
    ahead: int
    behind: int


class StartingPlace(NamedTuple):
    seat: int
    games: int
    wins: int


class Profile(NamedTuple):
    rivalries: tuple[Rivalry, ...]  # the most played first
    starting_places: tuple[StartingPlace, ...]
    helpers: tuple[tuple[str, int], ...]  # the most used first


@dataclass
class League:
    """The finished games in the order of play. It never changes, and works each answer out once."""

    results: Sequence[Result]
    people: Mapping[str, str]  # for each regular's id, the id under which their games count
    _profiles: dict[str, Profile] = field(default_factory=dict, compare=False)
    _before: dict[int, "League"] = field(default_factory=dict, compare=False)

    @cached_property
    def figures(self) -> Mapping[str, Figures]:
        """The sums of everybody who has finished a game."""
        sums: dict[str, Figures] = defaultdict(Figures)
        for _number, game, regulars in self.results:
            for seat, regular in enumerate(regulars, 1):
                if person := self.people.get(regular):
                    figures = sums[person]
                    figures.outcomes.append(seat == game.winner)
                    if game.points:
                        figures.points.append(game.points[seat - 1])
        return dict(sums)

    def figures_of(self, regular: str) -> Figures:
        """The sums that this regular's games count towards."""
        return self.figures.get(self.people.get(regular, ""), Figures())

    @cached_property
    def latest(self) -> "League":
        """The league of the last ten games."""
        return League(self.results[-LATEST:], self.people)

    def result(self, number: int | None) -> Result | None:
        return next((result for result in reversed(self.results) if result.number == number), None)

    def before(self, number: int) -> "League":
        """The league as it stood before this game."""
        if number not in self._before:
            numbers = [result.number for result in self.results]
            self._before = {number: League(self.results[: numbers.index(number)], self.people)}
        return self._before[number]

    def ranking(self, people: Iterable[str]) -> list[tuple[int, str]]:
        """Those of them who have played, each with their place: by wins, then fewer games, then points."""
        keys = {person: _rank(self.figures[person]) for person in people if person in self.figures}
        ordered = sorted(keys.values(), reverse=True)
        return sorted(
            ((ordered.index(key) + 1, person) for person, key in keys.items()), key=lambda row: row[0]
        )

    def profile(self, person: str) -> Profile:
        if person not in self._profiles:
            played = list(self._games_of(person))
            helpers: Counter[str] = Counter()
            for seat, result in played:
                for uses in result.game.helpers[seat - 1 : seat]:
                    for tile, count in uses.items():
                        helpers[tile] += count
            self._profiles[person] = Profile(
                self._rivalries(person, played), _starting_places(played), tuple((+helpers).most_common())
            )
        return self._profiles[person]

    def _games_of(self, person: str) -> Iterator[tuple[int, Result]]:
        """Each of their games, with their seat in it."""
        ids = {regular for regular, counts_as in self.people.items() if counts_as == person}
        for result in self.results:
            for seat, regular in enumerate(result.regulars, 1):
                if regular in ids:
                    yield seat, result

    def _rivalries(self, person: str, played: list[tuple[int, Result]]) -> tuple[Rivalry, ...]:
        games, ahead, behind = Counter[str](), Counter[str](), Counter[str]()
        for seat, (_number, game, regulars) in played:
            ranks = [place or len(game.players) for place in places(game)]  # all but a winner are level
            for regular, rank in zip(regulars, ranks, strict=False):
                if (rival := self.people.get(regular)) and rival != person:
                    games[rival] += 1
                    ahead[rival] += ranks[seat - 1] < rank
                    behind[rival] += ranks[seat - 1] > rank
        return tuple(
            Rivalry(rival, count, ahead[rival], behind[rival]) for rival, count in games.most_common()
        )


def in_order_of_play(results: Iterable[Result]) -> list[Result]:
    """The games by date, and then by number. One with no date follows the game that was stored before it."""
    dated, began = [], ""
    for result in sorted(results, key=lambda result: result.number):
        began = result.game.began or began
        dated.append((began, result))
    return [result for _began, result in sorted(dated, key=lambda pair: pair[0])]


def _rank(figures: Figures) -> tuple[int, int, float]:
    """What the standings go by. Among those with no win, having played less is no merit."""
    return figures.wins, -figures.games if figures.wins else 0, figures.mean_points or 0


def _starting_places(played: list[tuple[int, Result]]) -> tuple[StartingPlace, ...]:
    games = Counter(seat for seat, _result in played)
    wins = Counter(seat for seat, result in played if seat == result.game.winner)
    return tuple(StartingPlace(seat, games[seat], wins[seat]) for seat in sorted(games))
