"""What the list of games needs to know of each, so that it never has to replay them."""

from msgspec import Struct

from companion.rules.events import Seated
from companion.rules.state import State
from companion.rules.timeline import Timeline


class Summary(Struct, frozen=True):
    players: tuple[Seated, ...]
    tally: tuple[int, ...]  # how often 2 to 12 came up
    ended: bool
    winner: int | None
    began: str  # a date, or "" where the record has none or the clock was not set


def summarise(timeline: Timeline) -> Summary:
    state: State = timeline.state
    at = timeline.events[0].at
    date = at[:10] if isinstance(at, str) and at[:2] == "20" and at[:10].replace("-", "").isdecimal() else ""
    players = tuple(Seated(name=player.name, colour=player.colour) for player in state.players)
    return Summary(players, state.tally, state.ended, state.winner, date)
