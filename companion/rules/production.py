"""What a roll pays. A long game asks this of the same map and buildings again and again, so it is cached.

The caches hold pages of a FrozenMap, so that one new building or hex leaves most of them in use.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache

from companion.rules.events import Corner, Hex, Land
from companion.rules.island.frozen_map import FrozenMap, Page
from companion.rules.island.geometry import hexes_at
from companion.rules.state import Board, Building, Harvest

RESOURCES = {
    "forest": "lumber",
    "hills": "brick",
    "pasture": "wool",
    "fields": "grain",
    "mountains": "ore",
    "gold": "gold",
}
WORTH = {"settlement": 1, "city": 2}


@lru_cache(maxsize=64)
def harvest_of(board: Board, seats: range, total: int) -> Harvest:
    paying: dict[Hex, str] = {}
    for page in board.lands.pages:
        paying.update(_resources(page).get(total, {}))
    withheld = paying.pop(board.robber, None) if board.robber else None
    claims = _claims(board.buildings)
    gains, blocked, only_hex = [], [], []
    for seat in seats:
        places = claims.get(seat, ())
        gains.append(_counted(*filter(None, map(paying.get, places))))
        blocked.append(_counted(*[withheld] * places.count(board.robber)) if withheld else _counted())
        sources = paying.keys() & places
        only_hex.append(sources.pop() if len(sources) == 1 else None)
    robber_hit = board.robber is not None and board.lands[board.robber].number == total
    return Harvest(tuple(gains), tuple(blocked), board.robber_known, robber_hit, tuple(only_hex))


@lru_cache(maxsize=16)
def hexes_by_number(board: Board, seat: int) -> Mapping[int, Sequence[Hex]]:
    """The totals that pay this seat wherever the robber is, each with its hexes."""
    hexes: dict[int, list[Hex]] = {}
    for land in lands_of(board, seat):
        if land.number:
            hexes.setdefault(land.number, []).append(land.hex)
    return hexes


@lru_cache(maxsize=16)
def lands_of(board: Board, seat: int) -> Sequence[Land]:
    """The hexes with a resource that the seat has built on."""
    places = set(_claims(board.buildings).get(seat, ()))
    return [land for land in board.lands.values() if land.hex in places and land.terrain in RESOURCES]


def built_worth(board: Board, seat: int) -> int:
    """One for each of the seat's settlements, and two for each city."""
    return worths(board.buildings).get(seat, 0)


@lru_cache(maxsize=16)
def worths(buildings: FrozenMap[Corner, Building]) -> Mapping[int, int]:
    """`built_worth` by seat, for those who have built."""
    return {seat: len(places) // 3 for seat, places in _claims(buildings).items()}


@lru_cache(maxsize=16)
def _claims(buildings: FrozenMap[Corner, Building]) -> Mapping[int, Sequence[Hex]]:
    """By seat, the three places around each of its buildings. A city claims them twice."""
    claims: dict[int, list[Hex]] = defaultdict(list)
    for page in buildings.pages:
        for seat, places in _claims_on(page).items():
            claims[seat] += places
    return claims


@lru_cache(maxsize=256)
def _claims_on(page: Page[Corner, Building]) -> Mapping[int, Sequence[Hex]]:
    claims: dict[int, list[Hex]] = defaultdict(list)
    for corner, building in page.items():
        claims[building.seat] += hexes_at(corner) * WORTH[building.piece]
    return claims


@lru_cache(maxsize=256)
def _resources(lands: Page[Hex, Land]) -> Mapping[int, Mapping[Hex, str]]:
    """By total, what each hex with that number produces."""
    resources: dict[int, dict[Hex, str]] = defaultdict(dict)
    for land in lands.values():
        if land.number and land.terrain in RESOURCES:
            resources[land.number][land.hex] = RESOURCES[land.terrain]
    return resources


@lru_cache(maxsize=256)
def _counted(*cards: str) -> dict[str, int]:
    """A hand of resources. Every roll keeps its harvest, so equal hands share their memory."""
    return dict(Counter(cards))
