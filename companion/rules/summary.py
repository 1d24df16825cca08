"""What the list of games needs to know of each, so that it never has to replay them."""

import zlib
from collections import Counter
from collections.abc import Mapping

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from companion.rules.events import Seated
from companion.rules.state import State
from companion.rules.timeline import Timeline

OPENING = 20  # two games that share so many first events are copies of one


class Summary(Struct, frozen=True):
    players: tuple[Seated, ...]
    tally: tuple[int, ...]  # how often 2 to 12 came up
    ended: bool
    winner: int | None
    began: str  # a date, or "" where the record has none or the clock was not set
    # Earlier releases stored fewer facts. The rest are filled in soon after a start.
    # A checksum of its first events, or of those of the game that it is a stage of.
    opening: int | None = None
    points: tuple[int, ...] | None = None  # the final ones, in seat order
    helpers: tuple[dict[str, int], ...] = ()  # each seat's uses of each helper
    events: int = 0  # in its record

    @property
    def is_complete(self) -> bool:
        return self.events > 0


def summarise(timeline: Timeline) -> Summary:
    state: State = timeline.state
    at = timeline.events[0].at
    date = at[:10] if isinstance(at, str) and at[:2] == "20" and at[:10].replace("-", "").isdecimal() else ""
    return Summary(
        tuple(Seated(name=player.name, colour=player.colour) for player in state.players),
        state.tally,
        state.ended,
        state.winner,
        date,
        opening=zlib.crc32(msgspec.json.encode(timeline.events[:OPENING])),
        points=state.final_points,
        helpers=tuple(player.uses for player in state.players),
        events=len(timeline.events),
    )


def completed(stored: Summary, timeline: Timeline) -> Summary:
    """The whole summary of a game that has not changed. It stays a stage of any game that it was one of."""
    summary = summarise(timeline)
    return summary if stored.opening is None else replace(summary, opening=stored.opening)


def places(game: Summary) -> tuple[int | None, ...]:
    """Each seat's place. The winner is first, and equal points share a place. With no points, only theirs."""
    seats = range(1, len(game.players) + 1)
    if not game.points:
        return tuple(1 if seat == game.winner else None for seat in seats)
    scores = [(seat == game.winner, points) for seat, points in zip(seats, game.points, strict=True)]
    return tuple(1 + sum(other > score for other in scores) for score in scores)


def helpers_used(state: State) -> Counter[str]:
    uses: Counter[str] = Counter()
    for player in state.players:
        uses.update(player.uses)
    return +uses


def copies_key(number: int, game: Summary) -> object:
    """A key that all copies and stages of one game share."""
    return (number,) if game.opening is None else game.opening


def each_once(games: Mapping[int, Summary]) -> dict[int, Summary]:
    """The games, without one that is stored twice or is an earlier stage of another."""
    copies: dict[object, list[Summary]] = {}
    counted = set()
    for number, game in sorted(games.items(), key=lambda item: _progress(item[1]), reverse=True):
        further = copies.setdefault(copies_key(number, game), [])
        if not further or (game.ended and not any(_end_alike(game, other) for other in further)):
            further.append(game)
            counted.add(number)
    return {number: game for number, game in games.items() if number in counted}


def _progress(game: Summary) -> tuple[int, bool, int]:
    return sum(game.tally), game.ended, game.events


def _end_alike(one: Summary, other: Summary) -> bool:
    """Whether two finished games with one opening are one. With a date, a result may have been corrected."""
    same_result = (one.players, one.winner, one.points) == (other.players, other.winner, other.points)
    return one.tally == other.tally and (bool(one.began) or same_result)
