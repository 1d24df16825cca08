"""Loads and changes the settings. A faulty file never stops play: its sound parts stay in force."""

import os
from collections.abc import Mapping
from pathlib import Path

import msgspec

from companion.disk import write_whole
from companion.errors import UserError
from companion.i18n import _
from companion.settings.check import check, flatten
from companion.settings.model import CameraSettings, ScreenSettings, SerialSettings, Settings, SoundSettings
from companion.settings.toml import BrokenLine, line_of, parse
from companion.text_files import placed, read_text
from hardware.gpio.wiring import Wiring

__all__ = [
    "LARGEST_FILE",
    "CameraSettings",
    "ScreenSettings",
    "SerialSettings",
    "Settings",
    "SoundSettings",
    "given_in",
    "is_of_hardware",
    "load_settings",
    "save_settings",
    "settings_in",
    "settings_of",
    "with_changes",
    "with_flags",
]

LARGEST_FILE = 100_000
MOST_FAULTS = 20


def load_settings(path: Path) -> tuple[Settings, tuple[str, ...]]:
    """The settings in force, and a sentence for each fault. No file means the defaults."""
    try:
        text = _text(path)
    except UserError as error:
        return Settings(), (str(error),)
    return settings_of(text, path)


def settings_of(text: str, path: Path) -> tuple[Settings, tuple[str, ...]]:
    """As `load_settings`, for a file's text."""
    given, broken = parse(_with_plain_spaces(text))
    settings, faults = check(given)
    if broken:  # the line may have been a pin's, and other faults may only follow from it
        return msgspec.structs.replace(settings, gpio=Wiring()), (_not_toml(path, broken),)
    return settings, tuple(placed(path, line_of(key, text), message) for key, message in faults[:MOST_FAULTS])


def given_in(text: str) -> dict[str, object]:
    """The sound settings that a file's text states, by their dotted keys."""
    given, broken = parse(_with_plain_spaces(text))
    settings, faults = check(given)
    sound = {key for key, _value in given if not (broken and key.startswith("gpio."))} - {
        fault.key for fault in faults
    }
    return {key: value for key, value in flatten(msgspec.to_builtins(settings)) if key in sound}


def settings_in(path: Path) -> dict[str, object]:
    return given_in(_text(path))


def is_of_hardware(key: str) -> bool:
    """Whether the setting describes this machine, and would be wrong on another."""
    return key.startswith(("serial.", "gpio.", "camera.")) or key in ("screen.rotation", "sound.output")


def with_changes(settings: Settings, changes: Mapping[str, object]) -> Settings:
    """The settings with changes to keys such as "serial.port". None is the default. Raises UserError."""
    values = dict(flatten(msgspec.to_builtins(settings))) | dict(changes)
    changed, faults = check([(key, value) for key, value in values.items() if value is not None])
    if faults:
        raise UserError(faults[0].message)
    return changed


def with_flags(settings: Settings, serial: str | None, camera: str | None) -> Settings:
    """The settings with `--serial` and `--camera`, which hold for one run and are never saved."""
    flags = {"serial.port": serial, "camera.source": camera}
    given = {key: value for key, value in flags.items() if value is not None}
    return with_changes(settings, given) if given else settings


def save_settings(path: Path, changes: Mapping[str, object]) -> None:
    """Write changes into the file, keeping its comments. A UserError says why that could not be done."""
    from companion.settings.writer import SAVING, edited  # slow to load

    with SAVING:
        text = _text(path)
        given, broken = parse(text)
        if broken:
            raise UserError(_not_toml(path, broken))
        with_changes(check(given)[0], changes)
        for key, value in changes.items():
            if (draft := edited(text, key, value)) is None:
                message = _("{file}: {key} cannot be saved into this file. Set it with a text editor.")
                raise UserError(message.format(file=path, key=key))
            text = draft
        try:
            file = Path(os.path.realpath(path))
            file.parent.mkdir(parents=True, exist_ok=True)
            write_whole({file: text.encode()})
        except OSError as error:
            message = _("{file}: the settings cannot be saved ({cause}).")
            raise UserError(message.format(file=path, cause=error.strerror or error)) from None


def _text(path: Path) -> str:
    try:
        path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return ""
    except OSError:
        pass  # `read_text` puts the cause in words
    return _with_plain_spaces(read_text(path, LARGEST_FILE))


def _with_plain_spaces(text: str) -> str:
    """Replace the no-break spaces that text from a web page has."""
    return text.replace("\u00a0", " ")


def _not_toml(path: Path, broken: BrokenLine) -> str:
    message = _('This is not TOML ({cause}). Write lines such as [serial], baud = 9600 or port = "auto".')
    return placed(path, broken.number, message.format(cause=broken.cause))
