"""A finished game as the link that logs the play in the BG Stats app."""

import zlib
from collections.abc import Sequence
from datetime import UTC, datetime
from urllib.parse import quote

import msgspec

from companion.rules.events import Event
from companion.rules.summary import Summary, places
from companion.words.names import LONGEST_NAME, player_name

ADDRESS = "https://app.bgstatsapp.com/createPlay.html?data="
CATAN_ON_BOARDGAMEGEEK = 13
LONGEST_ID = 12  # as the app makes them. An edited backup may have a longer one.


def play_link(number: int, start: Event, game: Summary, regulars: Sequence[str], seconds: float) -> str:
    """The link for a game. `regulars` has an id for each seat, or "" for a player with no name."""
    began = _began(start)
    play: dict[str, object] = {
        "sourceName": "helpers-companion",
        # It is the same after a correction and, for a game with a time, on another machine too.
        "sourcePlayId": f"{zlib.crc32(msgspec.json.encode([start, began or number])):08x}",
        "playDate": (began or datetime.now(UTC)).strftime("%Y-%m-%d %H:%M:%S"),
        "game": {
            "name": "CATAN",
            "sourceGameId": "catan",
            "bggId": CATAN_ON_BOARDGAMEGEEK,
            "highestWins": True,
            "noPoints": not game.points,
        },
        "players": [_player(game, seat, regular) for seat, regular in enumerate(regulars, 1)],
    }
    if minutes := round(seconds / 60):
        play["durationMin"] = minutes
    # A query may hold colons and commas as they are, which keeps the code small.
    return ADDRESS + quote(msgspec.json.encode(play), safe=":,")


def _player(game: Summary, seat: int, regular: str) -> dict[str, object]:
    seated = game.players[seat - 1]
    player: dict[str, object] = {
        "name": player_name(seated)[:LONGEST_NAME].strip(),
        "sourcePlayerId": regular[:LONGEST_ID] or seated.colour,
        "winner": seat == game.winner,
        "startPlayer": seat == 1,
    }
    if game.points:
        player |= {"score": game.points[seat - 1], "rank": places(game)[seat - 1]}
    return player


def _began(start: Event) -> datetime | None:
    try:
        return datetime.fromisoformat(start.at).astimezone(UTC)
    except (TypeError, ValueError, OverflowError):  # a record may hold anything there
        return None
