"""From the nets' readings of corners and hexes to the buildings and the robber."""

from collections.abc import Mapping

from hardware.camera.board.nets import CornerReading, HexReading
from hardware.camera.island import BASE, COLOURS, Corner, Hex, tip_of
from hardware.camera.sight import Pieces, SeenBuilding

LIKELY, SURE_BUILDING, SURE_PIECE = 0.5, 0.9, 0.9
SURELY_EMPTY = 0.8
ON_THE_SMALL_ISLAND = [0.1 if colour in ("green", "brown") else 1 for colour in COLOURS]  # how usual each is
LIKELY_ROBBER, SURE_ROBBER, RIVAL = 0.25, 0.8, 0.35


def pieces_of(corners: Mapping[Corner, CornerReading], hexes: Mapping[Hex, HexReading]) -> Pieces:
    buildings = buildings_of(corners)
    return Pieces(buildings, *_robber(hexes), unseen_of(corners, buildings))


def unseen_of(
    corners: Mapping[Corner, CornerReading], buildings: tuple[SeenBuilding, ...]
) -> tuple[Corner, ...]:
    built = {building.corner for building in buildings}
    return tuple(
        corner
        for corner, reading in corners.items()
        if corner not in built and reading.kind[0] < SURELY_EMPTY
    )


def buildings_of(corners: Mapping[Corner, CornerReading]) -> tuple[SeenBuilding, ...]:
    """The likely buildings. Of two that break the distance rule, only a sure one stands."""
    presence = {corner: float(reading.kind[1:-1].sum()) for corner, reading in corners.items()}
    kept: list[SeenBuilding] = []
    for corner in sorted(corners, key=lambda corner: -presence[corner]):
        if presence[corner] < LIKELY:
            break
        colours, is_city = corners[corner].kind[1:-1], corners[corner].is_city
        weighed = colours * (ON_THE_SMALL_ISLAND if len(corners) == len(BASE.corners) else 1)
        is_sure = bool(min(colours[weighed.argmax()], weighed.max() / weighed.sum()) > SURE_BUILDING)
        is_crowded = any(abs(tip_of(corner) - tip_of(other.corner)) < 1.1 for other in kept)
        if is_sure or not is_crowded:
            colour, is_piece_sure = COLOURS[weighed.argmax()], max(is_city, 1 - is_city) > SURE_PIECE
            kept.append(
                SeenBuilding(
                    corner,
                    colour,
                    "city" if is_city > 0.5 else "settlement",
                    is_sure and not is_crowded,
                    is_piece_sure,
                )
            )
    return tuple(sorted(kept, key=lambda building: building.corner))


def _robber(hexes: Mapping[Hex, HexReading]) -> tuple[Hex | None, bool]:
    best, second = sorted(hexes, key=lambda place: -hexes[place].has_robber)[:2]
    chance, rival = hexes[best].has_robber, hexes[second].has_robber
    return best if chance > LIKELY_ROBBER else None, chance > SURE_ROBBER and rival < RIVAL
