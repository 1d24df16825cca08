"""A question that the dice have raised."""

from typing import Literal, NamedTuple

from companion.devices.signals import Throw
from hardware.camera.messages import Photo

Verdict = Literal["new_roll", "correct", "dismiss"]


class Doubt(NamedTuple):
    """`twin`: left out as a double. `toppled`: may correct the open roll. `fell`: a total is wanted."""

    kind: Literal["twin", "toppled", "fell"]
    throw: Throw | None = None  # for `fell`, a camera's guess
    photo: Photo | None = None
