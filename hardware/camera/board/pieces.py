"""From the nets' readings of corners and hexes to the buildings and the robber."""

from collections.abc import Container, Iterable, Mapping

from msgspec.structs import replace

from hardware.camera.board.nets import Chances, HexReading
from hardware.camera.island import BASE, COLOURS, Corner, Hex, tip_of
from hardware.camera.sight import SeenBuilding

LIKELY, SURE_BUILDING = 0.5, 0.9
PLAINLY_NONE, ENOUGH_WITH_A_CHANGE = 0.02, 0.08  # the chance of a building, before and after
SURE_PIECE = 4.0  # as log odds
SURELY_EMPTY = 0.8
ON_THE_SMALL_ISLAND = [0.1 if colour in ("green", "brown") else 1 for colour in COLOURS]  # how usual each is
LIKELY_ROBBER, SURE_ROBBER, PLAIN_ROBBER = 0.25, 0.8, 0.93
RIVAL, RIVAL_OF_A_PLAIN_ONE = 0.35, 0.55


def covered_hexes(hexes: Mapping[Hex, HexReading]) -> set[Hex]:
    """The hexes over which a hand or a card lies."""
    return {place for place, reading in hexes.items() if reading.terrain[-1] > LIKELY}


def unseen_of(corners: Mapping[Corner, Chances], buildings: tuple[SeenBuilding, ...]) -> tuple[Corner, ...]:
    built = {building.corner for building in buildings}
    return tuple(
        corner for corner, chances in corners.items() if corner not in built and chances[0] < SURELY_EMPTY
    )


def plainly_empty(corners: Mapping[Corner, Chances]) -> set[Corner]:
    return {corner for corner, chances in corners.items() if chances[0] > 1 - PLAINLY_NONE}


def buildings_of(
    corners: Mapping[Corner, Chances], were_empty: Container[Corner] = ()
) -> tuple[SeenBuilding, ...]:
    """The likely buildings, as settlements. Of two that break the distance rule, only a sure one stands.

    Less is enough at a corner that was plainly empty in an earlier picture, as the board's art is ruled out.
    """
    presence = {corner: float(chances[1:-1].sum()) for corner, chances in corners.items()}
    kept: list[SeenBuilding] = []
    for corner in sorted(corners, key=lambda corner: -presence[corner]):
        if presence[corner] < (ENOUGH_WITH_A_CHANGE if corner in were_empty else LIKELY):
            continue
        colours = corners[corner][1:-1]
        weighed = colours * (ON_THE_SMALL_ISLAND if len(corners) == len(BASE.corners) else 1)
        is_sure = bool(min(colours[weighed.argmax()], weighed.max() / weighed.sum()) > SURE_BUILDING)
        is_crowded = any(abs(tip_of(corner) - tip_of(other.corner)) < 1.1 for other in kept)
        if is_sure or not is_crowded:
            kept.append(
                SeenBuilding(corner, COLOURS[weighed.argmax()], "settlement", not is_crowded and is_sure)
            )
    return tuple(sorted(kept, key=lambda building: building.corner))


def with_its_piece(building: SeenBuilding, city_odds: float) -> SeenBuilding:
    """The building as a city or as a settlement, by one picture."""
    return replace(
        building, piece="city" if city_odds > 0 else "settlement", is_piece_sure=abs(city_odds) > SURE_PIECE
    )


def is_unrivalled(chances: Iterable[float]) -> bool:
    """Whether the hex that is likeliest to have the robber stands out from the others."""
    best, second, *_rest = (*sorted(chances, reverse=True), 0.0)
    return second < (RIVAL_OF_A_PLAIN_ONE if best > PLAIN_ROBBER else RIVAL)


def robber_of(hexes: Mapping[Hex, HexReading]) -> tuple[Hex | None, bool]:
    """The robber's likely hex by one picture, and whether that is sure."""
    chances = {place: reading.has_robber for place, reading in hexes.items()}
    best = max(chances, key=chances.__getitem__)
    is_sure = chances[best] > SURE_ROBBER and is_unrivalled(chances.values())
    return best if chances[best] > LIKELY_ROBBER else None, is_sure
