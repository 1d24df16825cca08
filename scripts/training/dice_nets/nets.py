"""The two nets, and how wrong an answer of each is."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional


def _layer(inputs: int, outputs: int, stride: int = 1, width: int = 3) -> Any:
    """A stride of 2 takes an even width, so that the smaller grid stays centred on the larger."""
    convolution = nn.Conv2d(inputs, outputs, width, stride, (width - 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class _Residual(nn.Module):  # type: ignore[misc]
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.layer = _layer(channels, channels)

    def forward(self, features: Tensor) -> Tensor:
        return features + self.layer(features)


class Finder(nn.Module):  # type: ignore[misc]
    """For each cell: whether a die's middle is in it, where exactly, and how large the die is."""

    OUTPUTS = ("cells",)

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            _layer(3, 16, 2, 4),
            _layer(16, 24, 2),
            _Residual(24),
            _layer(24, 40, 2, 4),
            *(_Residual(40) for _ in range(3)),
            nn.Conv2d(40, 4, 1),
        )
        nn.init.constant_(self.body[-1].bias[:1], -3)

    def forward(self, patches: Tensor) -> Tensor:
        return self.body(patches)

    def loss(self, patches: Tensor, heat: Tensor, counts: Tensor, shape: Tensor, has_shape: Tensor) -> Tensor:
        """A focal loss, which passes over the many cells that are easy."""
        cells = self(patches)
        logit, is_die = cells[:, 0], heat > 0.999
        chance = logit.sigmoid()
        missed = -functional.logsigmoid(logit) * (1 - chance) ** 2 * is_die
        imagined = -functional.logsigmoid(-logit) * chance**2 * (1 - heat) ** 4 * counts
        misplaced = ((cells[:, 1:] - shape).abs() * torch.tensor([0.5, 0.5, 2])[:, None, None]).sum(1)
        return (missed + imagined + misplaced * has_shape / 3).sum() / is_die.sum().clamp(min=1)


class Reader(nn.Module):  # type: ignore[misc]
    """For one die: its class, its place, size and lean, and a map of the pips on top."""

    OUTPUTS = ("answer", "pips")

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            _layer(3, 24, 2, 4),
            _Residual(24),
            _layer(24, 48, 2),
            _Residual(48),
            _layer(48, 80, 2),
            *(_Residual(80) for _ in range(2)),
        )
        self.answer = nn.Sequential(
            _layer(80, 96, 2), nn.Flatten(), nn.Linear(96 * 9, 128), nn.ReLU(), nn.Linear(128, 8 + 5)
        )
        self.pips = nn.Sequential(nn.Conv2d(80, 16, 3, padding=1), nn.PixelShuffle(4))
        nn.init.constant_(self.pips[0].bias, -3)

    def forward(self, squares: Tensor) -> tuple[Tensor, Tensor]:
        features = self.body(squares)
        return self.answer(features), self.pips(features)

    def loss(self, squares: Tensor, kind: Tensor, shape: Tensor, has_shape: Tensor, pips: Tensor) -> Tensor:
        answer, seen_pips = self(squares)
        misread = functional.cross_entropy(answer[:, :8], kind)
        misplaced = (answer[:, 8:] - shape).abs().sum(1)
        pips_off = functional.binary_cross_entropy_with_logits(seen_pips[:, 0], pips, reduction="none")
        is_readable = (kind >= 1) & (kind <= 6)
        return misread + (misplaced * has_shape + 25 * pips_off.mean((1, 2)) * is_readable).mean()
