"""What the nets for dice and for boards are both made of."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional


def layer(inputs: int, outputs: int, stride: int = 1, width: int = 3) -> Any:
    """A stride of 2 takes an even width, so that the smaller grid stays centred on the larger."""
    convolution = nn.Conv2d(inputs, outputs, width, stride, (width - 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Residual(nn.Module):  # type: ignore[misc]
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.layer = layer(channels, channels)

    def forward(self, features: Tensor) -> Tensor:
        return features + self.layer(features)


class Finder(nn.Module):  # type: ignore[misc]
    """For each cell: whether the middle of a die, or of a hex, is in it; where exactly; and its size."""

    OUTPUTS = ("cells",)

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            layer(3, 16, 2, 4),
            layer(16, 24, 2),
            Residual(24),
            layer(24, 40, 2, 4),
            *(Residual(40) for _ in range(3)),
            nn.Conv2d(40, 4, 1),
        )
        nn.init.constant_(self.body[-1].bias[:1], -3)

    def forward(self, patches: Tensor) -> Tensor:
        return self.body(patches)

    def loss(self, patches: Tensor, heat: Tensor, counts: Tensor, shape: Tensor, has_shape: Tensor) -> Tensor:
        """A focal loss, which passes over the many cells that are easy."""
        cells = self(patches)
        logit, is_one = cells[:, 0], heat > 0.999
        chance = logit.sigmoid()
        missed = -functional.logsigmoid(logit) * (1 - chance) ** 2 * is_one
        imagined = -functional.logsigmoid(-logit) * chance**2 * (1 - heat) ** 4 * counts
        misplaced = ((cells[:, 1:] - shape).abs() * torch.tensor([0.5, 0.5, 2])[:, None, None]).sum(1)
        return (missed + imagined + misplaced * has_shape / 3).sum() / is_one.sum().clamp(min=1)
