"""The net that reads one die, and how wrong an answer of it is."""

from torch import Tensor, nn
from torch.nn import functional

from scripts.training.layers import Residual, layer


class Reader(nn.Module):  # type: ignore[misc]
    """For one die: its class, its place, size and lean, and a map of the pips on top."""

    OUTPUTS = ("answer", "pips")

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            layer(3, 24, 2, 4),
            Residual(24),
            layer(24, 48, 2),
            Residual(48),
            layer(48, 80, 2),
            *(Residual(80) for _ in range(2)),
        )
        self.answer = nn.Sequential(
            layer(80, 96, 2), nn.Flatten(), nn.Linear(96 * 9, 128), nn.ReLU(), nn.Linear(128, 8 + 5)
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
