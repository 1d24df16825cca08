"""`see`: reads the dice, or the board, in pictures."""

import argparse
import json
from collections.abc import Callable
from itertools import groupby
from pathlib import Path
from typing import Any

import msgspec

from companion.cli.warnings import warn
from companion.devices.camera_in_process import require_opencv
from companion.i18n import N_, _
from companion.text_files import unreadable
from companion.words.names import TERRAINS, printable
from hardware.camera.island import Hex
from hardware.camera.sight import Sight

Reader = Callable[[Any], tuple[dict[str, object], str]]  # from a picture to its facts, and those in words

_WHY = {
    "count": N_("Dice seen: {seen}, expected: {expected}"),
    "hidden": N_("Unsure: a die is partly hidden, or in glare"),
    "unclear": N_("Unsure: a die's pips are unclear"),
    "cocked": N_("Unsure: a die is cocked, or seen from the side"),
    "no_grid": N_("No board was found. The whole island must be in the picture."),
    "other_shape": N_("This map is neither the island of 19 hexes nor that of 30."),
}
_BAD = {
    "not_a_picture": N_("{file}: this is not a picture. Give a JPEG or a PNG."),
    "heic": N_("{file}: this is a HEIC picture, as an iPhone takes. Save it as a JPEG."),
    "too_large": N_("{file}: the picture is too large. The limit is 50 MB and 64 million pixels."),
}


def run(args: argparse.Namespace) -> int:
    """A bad file does not keep the others from being read."""
    require_opencv()
    from hardware.camera.seeing.files import BadPicture, load_picture

    read, status = _board_reader() if args.board else _dice_reader(args.dice), 0
    for name in args.pictures:
        try:
            picture = load_picture(Path(name))
        except OSError as error:
            status = _refuse(str(unreadable(Path(name), error)))
        except BadPicture as bad:
            status = _refuse(_(_BAD[bad.code]).format(file=name))
        else:
            facts, words = read(picture)
            print(
                json.dumps({"file": name, **facts}) if args.json else f"{printable(name)}: {words}",
                flush=True,
            )
    return status


def _dice_reader(expected: int) -> Reader:
    from hardware.camera.seeing.dice import Eyes
    from hardware.camera.seeing.still import judge

    eyes = Eyes()

    def read(picture: Any) -> tuple[dict[str, object], str]:
        values, why, seen = judge(eyes.look(picture), expected)
        reason = _(_WHY[why]).format(seen=seen, expected=expected) if why else ""
        return {"dice": values, "why": reason}, reason or " + ".join(map(str, values or ()))

    return read


def _board_reader() -> Reader:
    from hardware.camera.board.nets import BoardNets
    from hardware.camera.board.still import look

    nets = BoardNets()

    def read(picture: Any) -> tuple[dict[str, object], str]:
        sight = look(nets, picture)
        if isinstance(sight, str):
            return {"hexes": None, "robber": None, "buildings": [], "why": _(_WHY[sight])}, _(_WHY[sight])
        robber = sight.pieces.robber if sight.pieces.is_robber_sure else None
        buildings = [
            {"corner": seen.corner, "colour": seen.colour, "piece": seen.piece, "sure": seen.sure}
            for seen in sight.pieces.buildings
        ]
        facts = {
            "hexes": msgspec.to_builtins(sight.hexes),
            "robber": robber,
            "buildings": buildings,
            "why": "",
        }
        return facts, _in_words(sight, robber)

    return read


def _in_words(sight: Sight, robber: Hex | None) -> str:
    """The hexes row by row. A question mark follows one that is in doubt."""
    names = {
        seen.hex: f"{_(TERRAINS[seen.terrain])} {seen.number or ''}".strip() + "?" * (not seen.sure)
        for seen in sight.hexes
    }
    rows = (
        ", ".join(names[place] for place in row) for _r, row in groupby(names, key=lambda place: place[1])
    )
    words = _("{hexes}. Robber: {robber}. Buildings: {count}.")
    return words.format(
        hexes=" / ".join(rows), robber=names[robber] if robber else "?", count=len(sight.pieces.buildings)
    )


def _refuse(message: str) -> int:
    warn(message)
    return 1
