"""python -m scripts.training.board_nets FOLDER PHOTOS render|finder|hex|corner|piece|token"""

import argparse
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from hardware.camera import board
from scripts.training.board_nets import boards, samples
from scripts.training.board_nets.photos import load_photos

SHARE_OF_PHOTOS = 0.1  # among what a net is shown
# From Debian's fonts-urw-base35, fonts-texgyre, fonts-linuxlibertine, fonts-crosextra-caladea,
# fonts-liberation and fonts-dejavu-core.
FONTS = (
    *("P052-Bold.otf", "P052-Roman.otf", "C059-Bold.otf", "NimbusRoman-Bold.otf", "NimbusRoman-Regular.otf"),
    *("NimbusSans-Bold.otf", "texgyrebonum-bold.otf", "texgyrepagella-bold.otf", "texgyretermes-bold.otf"),
    *("LinLibertine_RB.otf", "LinLibertine_RZ.otf", "Caladea-Bold.ttf", "LiberationSerif-Bold.ttf"),
    *("LiberationSansNarrow-Bold.ttf", "DejaVuSerif-Bold.ttf", "DejaVuSerifCondensed-Bold.ttf"),
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="for the rendered boards")
    parser.add_argument("photos", type=Path, help="a labelled folder, of which only some may be learned from")
    parser.add_argument("job", choices=["render", "finder", "hex", "corner", "piece", "token"])
    parser.add_argument(
        "--batches", type=int, nargs=2, default=[0, 16], help="the first, and one past the last"
    )
    parser.add_argument("--steps", type=int, default=10_000)
    args = parser.parse_args()
    cv2.setNumThreads(1)
    photos = load_photos(args.photos)
    if args.job == "render":
        boards.render(args.folder, range(*args.batches), _fonts(), photos)
    else:
        train(args.folder, args.job, args.steps, [boards.board_of(photo) for photo in photos])


def train(folder: Path, name: str, steps: int, photos: list[boards.Board]) -> None:
    from scripts.training import layers, training
    from scripts.training.board_nets import nets

    jobs: dict[str, tuple[Any, training.Sampler, int]] = {
        "finder": (layers.Finder, samples.for_finder, 24),
        "hex": (nets.HexNet, samples.for_hex_net, 64),
        "corner": (nets.CornerNet, samples.for_corner_net, 96),
        "piece": (nets.PieceNet, samples.for_piece_net, 64),
        "token": (nets.TokenNet, samples.for_token_net, 96),
    }
    kind, sample, batch = jobs[name]
    rendered, real = (_shown(name, some) for some in (boards.load(folder), photos))
    shown = rendered + real * round(SHARE_OF_PHOTOS * len(rendered) / len(real))
    training.go_on(kind(), Path(board.__file__).with_name(f"{name}.onnx"), sample, shown, steps, batch)


def _shown(name: str, some: list[boards.Board]) -> list[Any]:
    if name == "token":
        chance = np.random.default_rng(0)
        return [token for one in some for token in samples.tokens_of(one, chance)]
    if name == "piece":
        return [piece for one in some for piece in samples.pieces_of(one)]
    return [samples.Shown(one, one.flat().coarse()) for one in some]


def _fonts() -> list[Path]:
    found = {
        file.name: file for folder in ("fonts", "texmf") for file in Path("/usr/share", folder).rglob("*.?tf")
    }
    if missing := set(FONTS) - found.keys():
        raise SystemExit(f"These fonts are missing: {', '.join(sorted(missing))}")
    return [found[name] for name in FONTS]


if __name__ == "__main__":
    main()
