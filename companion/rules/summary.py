"""What the list of games needs to know of each, so that it never has to replay them."""

import zlib
from collections import Counter
from collections.abc import Mapping

import msgspec
from msgspec import Struct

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
    # An earlier release stored neither of these. They are filled in soon after a start.
    uses: dict[str, int] = {}  # of each helper
    # A checksum of its first events, or of those of the game that it is a stage of.
    opening: int | None = None


def summarise(timeline: Timeline) -> Summary:
    state: State = timeline.state
    at = timeline.events[0].at
    date = at[:10] if isinstance(at, str) and at[:2] == "20" and at[:10].replace("-", "").isdecimal() else ""
    players = tuple(Seated(name=player.name, colour=player.colour) for player in state.players)
    opening = zlib.crc32(msgspec.json.encode(timeline.events[:OPENING]))
    return Summary(players, state.tally, state.ended, state.winner, date, dict(helpers_used(state)), opening)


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
    for number, game in sorted(
        games.items(), key=lambda item: (sum(item[1].tally), item[1].ended), reverse=True
    ):
        further = copies.setdefault(copies_key(number, game), [])
        if not further or (game.ended and game not in further):
            further.append(game)
            counted.add(number)
    return {number: game for number, game in games.items() if number in counted}
