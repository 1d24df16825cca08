"""Trains one net, and writes it in the form that OpenCV loads."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from numpy.random import Generator

Sampler = Callable[[Generator, Any], Sequence[Any]]  # from one picture to an input and its answers


def train(
    net: Any, sample: Sampler, stills: Sequence[Any], steps: int, batch: int, seed: int, rate: float
) -> None:
    chance = np.random.default_rng(seed)
    net.to(memory_format=torch.channels_last).train()
    optimiser = torch.optim.AdamW(net.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, total_steps=steps, pct_start=0.08)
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


def load_exported(net: Any, path: Path, shown: Any) -> None:
    """Give a net the weights of an exported one, whose batch norms were folded into its convolutions.

    `shown` is a large batch of inputs. Each batch norm is set so that it leaves that batch as it is.
    """
    graph = onnx.load(path).graph
    arrays = {one.name: torch.tensor(onnx.numpy_helper.to_array(one)) for one in graph.initializer}
    weights = iter(
        [arrays[name] for name in node.input[1:]] for node in graph.node if node.op_type in ("Conv", "Gemm")
    )
    biases: list[Any] = []

    def fill(layer: Any, inputs: Any) -> None:
        if isinstance(layer, torch.nn.BatchNorm2d):
            layer.weight.data = (inputs[0].var((0, 2, 3)) + layer.eps).sqrt()
            layer.bias.data = inputs[0].mean((0, 2, 3)) + biases.pop()
            layer.momentum = 1.0
            return
        layer.weight.data, bias = next(weights)
        if layer.bias is None:
            biases.append(bias)
        else:
            layer.bias.data = bias

    layers = [
        one
        for one in net.modules()
        if isinstance(one, torch.nn.BatchNorm2d | torch.nn.Conv2d | torch.nn.Linear)
    ]
    hooks = [layer.register_forward_pre_hook(fill) for layer in layers]
    with torch.no_grad():
        net.train()(shown)
    for layer, hook in zip(layers, hooks, strict=True):
        layer.momentum = 0.1
        hook.remove()


def go_on(net: Any, path: Path, sample: Sampler, stills: Sequence[Any], steps: int, batch: int) -> None:
    """Train a net, gently if it goes on from the one that was exported to that path, and export it there."""
    torch.manual_seed(steps)
    chance = np.random.default_rng(0)
    shown = torch.from_numpy(
        np.array([sample(chance, stills[n])[0] for n in chance.integers(len(stills), size=512)])
    )
    if is_trained := path.exists():
        load_exported(net, path, shown)
    train(net, sample, stills, steps, batch, seed=steps, rate=6e-4 if is_trained else 3e-3)
    export(net, path, shown.shape[-1])


def export(net: Any, path: Path, side: int) -> None:
    torch.onnx.export(
        net.to(memory_format=torch.contiguous_format).eval(),
        (torch.zeros(1, 3, side, side),),
        path,
        input_names=["shown"],
        output_names=list(net.OUTPUTS),
        dynamic_axes={"shown": {0: "count", 2: "height", 3: "width"}},
        opset_version=13,
        dynamo=False,
    )
