"""`see`: reads the dice in pictures."""

import argparse
import json
from pathlib import Path

from companion.cli.warnings import warn
from companion.devices.camera_in_process import require_opencv
from companion.i18n import N_, _
from companion.text_files import unreadable
from companion.words.names import printable

_WHY = {
    "count": N_("Dice seen: {seen}, expected: {expected}"),
    "hidden": N_("Unsure: a die is partly hidden, or in glare"),
    "unclear": N_("Unsure: a die's pips are unclear"),
    "cocked": N_("Unsure: a die is cocked, or seen from the side"),
}
_BAD = {
    "not_a_picture": N_("{file}: this is not a picture. Give a JPEG or a PNG."),
    "heic": N_("{file}: this is a HEIC picture, as an iPhone takes. Save it as a JPEG."),
    "too_large": N_("{file}: the picture is too large. The limit is 50 MB and 64 million pixels."),
}


def run(args: argparse.Namespace) -> int:
    """A bad file does not keep the others from being read."""
    require_opencv()
    from hardware.camera.seeing.dice import Eyes
    from hardware.camera.seeing.files import BadPicture, load_picture
    from hardware.camera.seeing.still import judge

    eyes, status = Eyes(), 0
    for name in args.pictures:
        try:
            picture = load_picture(Path(name))
        except OSError as error:
            status = _refuse(str(unreadable(Path(name), error)))
        except BadPicture as bad:
            status = _refuse(_(_BAD[bad.code]).format(file=name))
        else:
            values, why, seen = judge(eyes.look(picture), args.dice)
            reason = _(_WHY[why]).format(seen=seen, expected=args.dice) if why else ""
            in_words = f"{printable(name)}: {reason or ' + '.join(map(str, values or ()))}"
            print(
                json.dumps({"file": name, "dice": values, "why": reason}) if args.json else in_words,
                flush=True,
            )
    return status


def _refuse(message: str) -> int:
    warn(message)
    return 1
