"""The commands and their flags."""

import argparse
import re
from pathlib import Path

from companion import __version__
from companion.i18n import LANGUAGES, _


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="helpers-companion",
        description=_("A companion for the Helpers tiles. With no command, it opens the game's screen."),
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    _add_shared(parser, default=None)
    parser.add_argument("--size", type=_size, metavar="WxH", help=_("the window's size, such as 800x480"))
    parser.add_argument("--fullscreen", action="store_true", help=_("fill the screen and hide the cursor"))
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=summary, description=summary)
        _add_shared(added, default=argparse.SUPPRESS)
        return added

    replay = command("replay", _("play a game record through the rules, saving nothing"))
    replay.add_argument("file", type=Path, metavar="FILE")
    replay.add_argument("--json", action="store_true", help=_("print the state after each event"))

    command("import", _("store a record as the current game")).add_argument("file", type=Path, metavar="FILE")

    export = command("export", _("print a game's record"))
    export.add_argument(
        "game", type=int, nargs="?", metavar="GAME", help=_("a number from 'games'; the current game if none")
    )
    export.add_argument("--csv", action="store_true", help=_("print a table for a spreadsheet"))

    for name, summary in (("status", _("print the current game's state")), ("games", _("list stored games"))):
        command(name, summary).add_argument("--json", action="store_true", help=_("print JSON"))

    backup = command("backup", _("write every game, the regulars, the maps and the settings to one zip"))
    backup.add_argument("file", type=Path, metavar="FILE")
    restore = command("restore", _("add what a backup has, and this machine lacks"))
    restore.add_argument("file", type=Path, metavar="FILE")
    restore.add_argument("--hardware", action="store_true", help=_("take over its hardware settings too"))

    command("dice", _("print each roll that the tower, the camera and the buttons give")).add_argument(
        "--from", dest="capture", type=Path, metavar="FILE", help=_("read a capture of a tower's bytes")
    )
    command("simulate-tower", _("make a pretend tower that rolls on Enter")).add_argument(
        "--every", type=_seconds, metavar="SECONDS", help=_("also roll on a timer")
    )
    see = command("see", _("read the dice or the board in pictures"))
    see.add_argument("pictures", nargs="+", metavar="PICTURE")
    what = see.add_mutually_exclusive_group()
    what.add_argument("--board", action="store_true", help=_("read the board, and not dice"))
    what.add_argument(
        "--dice", type=int, choices=range(1, 7), default=2, metavar="N", help=_("how many dice: 1 to 6")
    )
    see.add_argument("--json", action="store_true", help=_("print JSON"))

    command("camera-tower", _("be a tower for another machine, with the camera")).add_argument(
        "--to", metavar="PORT", help=_("the serial port to write to; standard output if none")
    )
    command("doctor", _("check this machine and print a remedy for each fault"))

    gallery = command("gallery", _("render every screen and prompt as pictures"))
    gallery.add_argument("folder", type=Path, metavar="DIR")
    gallery.add_argument("--size", type=_size, default=argparse.SUPPRESS, metavar="WxH")
    gallery.add_argument("--language", choices=list(LANGUAGES), help=_("only this language"))
    gallery.add_argument("--theme", choices=["dark", "light"], default="dark")
    return parser


def _add_shared(parser: argparse.ArgumentParser, default: object) -> None:
    for flag, kind, metavar, summary in (
        ("--data-dir", Path, "DIR", _("the folder for games and settings")),
        ("--config", Path, "FILE", _("the settings file")),
        ("--serial", str, "PORT", _("the tower's port: a device path, auto or off")),
        ("--camera", str, "SOURCE", _("the camera: auto, module, webcam, off, a device path or a film")),
    ):
        parser.add_argument(flag, type=kind, metavar=metavar, default=default, help=summary)


def _size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"(\d{3,4})[x×](\d{3,4})", text.lower())
    if not found or not all(240 <= int(side) <= 4096 for side in found.groups()):
        raise argparse.ArgumentTypeError(_("give a width and a height from 240 to 4096, such as 800x480"))
    return int(found[1]), int(found[2])


def _seconds(text: str) -> float:
    if not re.fullmatch(r"\d{0,4}\.?\d{1,4}", text) or float(text) < 0.05:
        raise argparse.ArgumentTypeError(_("give a number of seconds, 0.05 or more"))
    return float(text)
