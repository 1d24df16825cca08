"""`dice`: prints each roll from the devices, a capture or a film, as a line of a game record."""

import argparse
import codecs
import json
import queue
import sys
from collections.abc import Iterator
from pathlib import Path

from companion.devices.camera_in_process import is_film, require_opencv, watch
from companion.devices.camera_reader import CameraReader
from companion.devices.hub import Devices
from companion.devices.signals import DiceFell, DiceRead, Press, Signal
from companion.devices.tower_reader import UNREAD, TowerReader
from companion.errors import UserError
from companion.i18n import _
from companion.settings import Settings, load_settings, with_flags
from companion.text_files import unreadable
from companion.words.devices import doubt_words
from hardware.camera.messages import Guess, News
from hardware.tower.doubts import TowerDoubt


def run(args: argparse.Namespace) -> int:
    settings = sound_settings(args)
    if args.capture:
        _read_capture(args.capture, settings)
    elif is_film(settings.camera.source):
        _read_film(settings)
    else:
        if args.camera is not None and settings.camera.source != "off":
            require_opencv()
        _listen(settings)
    return 0


def sound_settings(args: argparse.Namespace) -> Settings:
    """With no screen to show a fault on, a faulty file is refused."""
    if args.config and not args.config.exists():
        raise unreadable(args.config, FileNotFoundError())
    settings, faults = load_settings(args.paths.config)
    if faults:
        raise UserError("\n".join(faults))
    return with_flags(settings, args.serial, args.camera)


def _read_film(settings: Settings) -> None:
    reader = CameraReader()

    def say(line: str) -> None:
        if signal := reader.feed(line, 0):
            _print(signal)

    def tell(news: News) -> None:
        if isinstance(news, Guess):
            reader.guess = news

    watch(settings.camera, say, tell)


def _read_capture(path: Path, settings: Settings) -> None:
    reader = TowerReader(settings.serial, live=False)
    for data in _chunks(path):
        for signal in reader.feed(data, 0):
            _print(signal)
    if reader.dice_lines.unended.strip():
        _tell(
            _("{file}: the last line has no line end, so it may be cut off and was not read.").format(
                file=path
            )
        )
    if doubt := reader.doubts.found():
        _tell_doubt(doubt)
    if unread := sum(reader.counts[kind] for kind in (*UNREAD, "damaged")):
        _tell(_("Lines not read: {count}").format(count=unread))


def _chunks(path: Path) -> Iterator[bytes]:
    """A tower sends no byte order mark, but a Windows terminal saves its text with one."""
    try:
        with path.open("rb") as file:
            data = file.read1()
            marked = (encoding := json.detect_encoding(data)) in ("utf-16", "utf-32")
            decoder = codecs.getincrementaldecoder(encoding)("replace") if marked else None
            while data:
                yield decoder.decode(data).encode() if decoder else data
                data = file.read1()
    except OSError as error:
        raise unreadable(path, error) from None


def _listen(settings: Settings) -> None:
    news: queue.SimpleQueue[Signal | None] = queue.SimpleQueue()
    devices = Devices(settings, news.put, lambda: news.put(None))
    told: set[str] = set()
    has_doubted = False
    devices.start()
    try:
        while True:
            if signal := news.get():
                _print(signal)
                continue
            status = devices.status()
            if status.tower.doubt and not has_doubted:
                has_doubted = True
                _tell_doubt(status.tower.doubt)
            sentences = [line for report in status.reports for line in report.for_a_terminal()]
            for sentence in sentences:
                if sentence not in told:
                    _tell(sentence)
            told = set(sentences)
    finally:
        devices.stop()


def _print(signal: Signal) -> None:
    match signal:
        case DiceRead():
            roll = {"dice": signal.dice} if signal.dice else {"total": signal.total}
            event = {"event": "correct" if signal.corrects else "roll", **roll}
            print(json.dumps(event, separators=(",", ":")), flush=True)
        case Press(action="roll"):
            _print(DiceRead.of_own_dice(signal.at))
        case DiceFell(dice=(first, second)):
            _tell(_("Dice fell, perhaps {first} + {second}").format(first=first, second=second))
        case DiceFell():
            _tell(_("Dice fell"))


def _tell_doubt(doubt: TowerDoubt) -> None:
    """Its first word is for programs, and so is the same in every language."""
    remedy = _("Teach the tower under Menu > Hardware, or describe it under [serial] in the settings.")
    _tell(f"Doubtful: {doubt_words(doubt)} {remedy}")


def _tell(sentence: str) -> None:
    print(sentence, file=sys.stderr, flush=True)
