"""Trains one net, and writes it in the form that OpenCV loads."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.random import Generator

from scripts.training.rendering.still import Still

Sampler = Callable[[Generator, Still], Sequence[Any]]


def train(net: Any, sample: Sampler, stills: list[Still], steps: int, batch: int, seed: int) -> None:
    chance = np.random.default_rng(seed)
    net.to(memory_format=torch.channels_last).train()
    optimiser = torch.optim.AdamW(net.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 3e-3, total_steps=steps, pct_start=0.08)
    losses = []
    for step in range(1, steps + 1):
        samples = [sample(chance, stills[index]) for index in chance.integers(len(stills), size=batch)]
        shown, *wanted = (torch.from_numpy(np.array(column)) for column in zip(*samples, strict=True))
        loss = net.loss(shown.contiguous(memory_format=torch.channels_last), *wanted)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        losses.append(loss.item())
        if step % 250 == 0:
            print(f"Step {step} of {steps}: loss {np.mean(losses[-250:]):.3f}", flush=True)


def export(net: Any, path: Path) -> None:
    torch.onnx.export(
        net.to(memory_format=torch.contiguous_format).eval(),
        (torch.zeros(1, 3, 48, 48),),
        path,
        input_names=["shown"],
        output_names=list(net.OUTPUTS),
        dynamic_axes={"shown": {0: "count", 2: "height", 3: "width"}},
        opset_version=13,
        dynamo=False,
    )
