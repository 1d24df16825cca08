"""python -m scripts.training.dice_nets FOLDER render|finder|reader. Training needs torch and onnx."""

import argparse
from pathlib import Path

import cv2

from hardware.camera import seeing
from scripts.training.dice_nets import samples, stills


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="for the rendered pictures")
    parser.add_argument("job", choices=["render", "finder", "reader"])
    parser.add_argument(
        "--batches", type=int, nargs=2, default=[0, 40], help="the first, and one past the last"
    )
    parser.add_argument("--steps", type=int, default=10_000)
    args = parser.parse_args()
    cv2.setNumThreads(1)
    if args.job == "render":
        stills.render(args.folder, range(*args.batches))
    else:
        train(args.folder, args.job, args.steps)


def train(folder: Path, name: str, steps: int) -> None:
    from scripts.training import layers, training
    from scripts.training.dice_nets import nets

    net, sample, batch = (
        (layers.Finder(), samples.for_finder, 24)
        if name == "finder"
        else (nets.Reader(), samples.for_reader, 64)
    )
    training.go_on(
        net, Path(seeing.__file__).with_name(f"{name}.onnx"), sample, stills.load(folder), steps, batch
    )


if __name__ == "__main__":
    main()
