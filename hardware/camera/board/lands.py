"""Reads the terrains and the numbers of a flattened board, and says which are in doubt."""

from collections.abc import Sequence

import numpy as np

from hardware.camera.board.flat import Flat
from hardware.camera.board.nets import BoardNets, Chances, HexReading
from hardware.camera.island import NUMBERS, TERRAINS, Island
from hardware.camera.sight import SeenHex

DESERT = TERRAINS.index("desert")
# Real boards break the box's counts. One more than the box has is taken to be this much less likely.
ONE_TOO_MANY = 0.15
SURE = 0.9  # with the counts
SURE_BY_ITSELF = 0.55  # and without them


def read_lands(
    nets: BoardNets, fine: Flat, island: Island, readings: Sequence[HexReading]
) -> tuple[SeenHex, ...]:
    has_tokens = np.median([reading.has_token for reading in readings]) > 0.5
    numerals = np.array([_numeral(nets, fine, reading) for reading in readings])
    is_legible = 1 - numerals[:, -1]
    terrains = np.array([reading.terrain for reading in readings])
    if has_tokens:  # the desert has none, and the others have one unless the robber hides it
        may_be_hidden = np.array([max(reading.has_token, reading.has_robber) for reading in readings])
        lands = terrains[:, :-1].sum(1, keepdims=True)
        terrains[:, :-1] *= np.where(
            np.arange(len(TERRAINS)) == DESERT, 1.02 - is_legible[:, None], 0.1 + may_be_hidden[:, None]
        )
        terrains[:, :-1] *= lands / terrains[:, :-1].sum(1, keepdims=True)
    kinds, numbers = _by_the_counts(terrains, island.terrains), _by_the_counts(numerals, island.tokens)
    hexes = []
    for index, place in enumerate(island.hexes):
        kind, numeral = int(kinds[index, :-1].argmax()), int(numbers[index, :-1].argmax())
        is_sure = kinds[index, kind] > SURE and terrains[index, kind] > SURE_BY_ITSELF
        number = NUMBERS[numeral] if kind != DESERT and is_legible[index] > 0.5 else None
        if number:
            is_sure &= numbers[index, numeral] > SURE and numerals[index, numeral] > SURE_BY_ITSELF
        elif kind != DESERT and has_tokens:
            is_sure = False
        hexes.append(SeenHex(place, TERRAINS[kind], number, bool(is_sure)))
    return tuple(hexes)


def _numeral(nets: BoardNets, fine: Flat, reading: HexReading) -> Chances:
    if reading.has_token < 0.05:
        return np.array([1e-6] * len(NUMBERS) + [1])
    return nets.read_token(fine, reading.token_at)


def _by_the_counts(chances: Chances, counts: Sequence[int]) -> Chances:
    """Each hex's chances, given how many of each kind the other hexes leave in the box.

    The last column, that nothing can be read, stays as it is.
    """
    belief = chances.copy()
    for _round in range(4):
        for own, believed in zip(chances, belief, strict=True):
            left = np.array(counts) - (belief.sum(0) - believed)[:-1]
            weighed = own[:-1] * (ONE_TOO_MANY + left.clip(0, 1))
            believed[:-1] = weighed / weighed.sum() * (1 - own[-1])
    return belief
