"""Turns what a camera sees into the game's own coordinates."""

from collections.abc import Mapping

from msgspec.structs import replace

from companion.rules.events import Corner, Hex, Land
from hardware.camera.island import clockwise_corners, turned
from hardware.camera.sight import Pieces, Sight

LEAST_AGREEMENT = 0.7  # of the terrains and numbers


def aligned(sight: Sight, lands: Mapping[Hex, Land]) -> Pieces | None:
    """The pieces, at the turn at which the board is the game's. None if it is another board."""
    if len(sight.hexes) != len(lands):
        return None
    ways = [_places(sight, lands, sixths) for sixths in range(6)]
    sixths = max(range(6), key=lambda sixths: _agreement(sight, lands, ways[sixths]))
    places, pieces = ways[sixths], sight.pieces
    if _agreement(sight, lands, places) < LEAST_AGREEMENT:
        return None
    corners: dict[Corner, Corner] = {
        corner: clockwise_corners(there)[(index + sixths) % 6]
        for here, there in places.items()
        for index, corner in enumerate(clockwise_corners(here))
    }
    return Pieces(
        tuple(replace(building, corner=corners[building.corner]) for building in pieces.buildings),
        pieces.robber and places[pieces.robber],
        pieces.is_robber_sure,
        tuple(corners[corner] for corner in pieces.unseen),
    )


def _places(sight: Sight, lands: Mapping[Hex, Land], sixths: int) -> dict[Hex, Hex]:
    """Where each hex of the sight lies in the game, after so many sixths of a turn."""
    moved = {seen.hex: turned(seen.hex, sixths) for seen in sight.hexes}
    (q, r), (to_q, to_r) = min(moved.values()), min(lands)
    return {place: (at_q + to_q - q, at_r + to_r - r) for place, (at_q, at_r) in moved.items()}


def _agreement(sight: Sight, lands: Mapping[Hex, Land], places: Mapping[Hex, Hex]) -> float:
    if lands.keys() != {*places.values()}:
        return 0
    pairs = [(seen, lands[places[seen.hex]]) for seen in sight.hexes]
    facts = [seen.terrain == land.terrain for seen, land in pairs]
    facts += [seen.number == land.number for seen, land in pairs if seen.number and land.number]
    return sum(facts) / len(facts)
