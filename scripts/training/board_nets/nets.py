"""The four nets that read a flattened board, and how wrong an answer of each is."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from hardware.camera.island import COLOURS, NUMBERS, TERRAINS
from scripts.training.dice_nets.samples import UNDECIDED
from scripts.training.layers import Residual, layer

SMOOTHING = 0.005  # some labels are wrong, and some pictures do not show what their label says


def _yes_or_no(logits: Tensor, wanted: Tensor) -> Tensor:
    is_known = wanted != UNDECIDED
    wrong = functional.binary_cross_entropy_with_logits(logits, wanted.clamp(min=0).float(), reduction="none")
    return (wrong * is_known).sum() / is_known.sum().clamp(min=1)


def _small_square(answers: int, width: int) -> nn.Sequential:
    return nn.Sequential(
        layer(3, width, 2, 4),
        Residual(width),
        layer(width, 2 * width, 2, 4),
        Residual(2 * width),
        layer(2 * width, 4 * width, 2, 4),
        Residual(4 * width),
        nn.Conv2d(4 * width, 160, 5, bias=False),
        nn.BatchNorm2d(160),
        nn.ReLU(inplace=True),
        nn.Flatten(),
        nn.Linear(160, answers),
    )


class HexNet(nn.Module):  # type: ignore[misc]
    """For one hex: its terrain, or that it shows none; and a map each of its token and of the robber.

    A map's logits, added up as odds, say whether the thing is there at all.
    """

    OUTPUTS = ("terrain", "places")

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            layer(3, 20, 2, 4),
            layer(20, 32, 2, 4),
            Residual(32),
            layer(32, 56, 2, 4),
            Residual(56),
            Residual(56),
        )
        self.terrain = nn.Sequential(
            layer(56, 64, 2, 4), nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(64, len(TERRAINS) + 1)
        )
        self.places = nn.Sequential(nn.Conv2d(56, 8, 3, padding=1), nn.PixelShuffle(2))
        nn.init.constant_(self.places[0].bias, -6)

    def forward(self, squares: Tensor) -> tuple[Tensor, Tensor]:
        features = self.body(squares)
        return self.terrain(features), self.places(features)

    def loss(self, squares: Tensor, terrain: Tensor, present: Tensor, places: Tensor) -> Tensor:
        seen, maps = self(squares)
        maps = maps.flatten(2)
        misread = functional.cross_entropy(seen, terrain, label_smoothing=SMOOTHING)
        odds = maps.logsumexp(2)
        overlooked = _yes_or_no(odds[:, 0], present[:, 0]) + 2 * _yes_or_no(odds[:, 1], present[:, 1])
        wanted = places.flatten(2)
        misplaced = (wanted * ((wanted + 1e-9).log() - maps.log_softmax(2))).sum((1, 2)).mean()
        return misread + overlooked + 0.5 * misplaced


class CornerNet(nn.Module):  # type: ignore[misc]
    """For one corner: nothing, a building's colour, or covered."""

    OUTPUTS = ("answer",)

    def __init__(self) -> None:
        super().__init__()
        self.body = _small_square(len(COLOURS) + 2, 16)

    def forward(self, squares: Tensor) -> Tensor:
        return self.body(squares)

    def loss(self, squares: Tensor, kind: Tensor) -> Tensor:
        return functional.cross_entropy(self(squares), kind, label_smoothing=SMOOTHING)


class PieceNet(nn.Module):  # type: ignore[misc]
    """For one building: whether it is a city. It sees more detail than the corner's net, and at any turn."""

    OUTPUTS = ("answer",)

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            layer(3, 16, 2, 4),
            Residual(16),
            layer(16, 32, 2, 4),
            Residual(32),
            layer(32, 48, 2, 4),
            Residual(48),
            Residual(48),
            nn.AdaptiveAvgPool2d(1),
            nn.Flatten(),
            nn.Linear(48, 1),
        )

    def forward(self, squares: Tensor) -> Tensor:
        return self.body(squares)

    def loss(self, squares: Tensor, is_city: Tensor) -> Tensor:
        return _yes_or_no(self(squares)[:, 0], is_city)


class TokenNet(nn.Module):  # type: ignore[misc]
    """For one token: its number, or that none can be read; the way to its middle; and its turn."""

    OUTPUTS = ("answer",)

    def __init__(self) -> None:
        super().__init__()
        self.body = _small_square(len(NUMBERS) + 5, 20)

    def forward(self, squares: Tensor) -> Tensor:
        return self.body(squares)

    def loss(self, squares: Tensor, kind: Tensor, pose: Tensor, known: Tensor) -> Tensor:
        answer = self(squares)
        misread = functional.cross_entropy(answer[:, :-4], kind, label_smoothing=SMOOTHING)
        return (
            misread + 0.3 * ((answer[:, -4:] - pose) ** 2 * known * torch.tensor([2, 2, 1, 1])).sum(1).mean()
        )
