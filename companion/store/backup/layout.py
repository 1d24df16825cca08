"""What is in a backup, and its limits."""

from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from companion.rules.events import Colour, Name
from companion.rules.summary import Summary
from companion.store.database import MAX_GAME
from companion.store.shelf import Regular, SeatLink, Shelf

KIND = "helpers-companion backup"
VERSION = 1
MANIFEST, REGULARS, MAPS, SETTINGS = "backup.json", "regulars.json", "maps.json", "settings.toml"
SEATS = "seats.json"  # a backup from before regulars had ids has none

MOST_BYTES = 200_000_000  # of the zip, and of all that it unpacks to
MOST_GAMES = 20_000
MOST_IN_A_FILE = 10_000_000

GameNumber = Annotated[int, Meta(ge=1, le=MAX_GAME)]


class ManifestHeader(Struct, frozen=True):
    kind: str
    version: int


class Manifest(ManifestHeader, frozen=True):
    made: str
    games: dict[GameNumber, str]  # with each record's SHA-256, by which an edited one is known
    current: GameNumber | None


class Listed(Struct, frozen=True):
    name: Name
    colour: Colour
    games: int
    wins: int


class RegularsFile(Struct, frozen=True):
    regulars: list[Listed]
    renamed: dict[GameNumber, dict[str, Name]]  # by game, each name that stands for another now, or for ""


class SeatsFile(Struct, frozen=True):
    """The regulars with their ids, and who sat in each seat, as the shelf has them."""

    regulars: list[Regular]
    seats: dict[GameNumber, tuple[SeatLink, ...]]


class Backup(NamedTuple):
    """A backup that has been read and checked."""

    games: dict[int, tuple[list[str], Summary]]  # by the numbers that they had
    current: int | None
    shelf: Shelf  # with its regulars, seats and maps
    settings: dict[str, object]  # those that its file gave
    settings_fault: str = ""  # why that file gave none, or not all


def record_name(game: int) -> str:
    return f"games/game-{game}.jsonl"
