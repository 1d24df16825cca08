"""Every setting, declared once: its type, its kind of value, its words for the manual, and its default.

Reading, checking and writing follow from this. After a change, run `python -m scripts.dev.settings_manual`.
"""

from collections.abc import Iterator
from typing import Annotated, Literal, NamedTuple

from msgspec import Struct, field
from msgspec.structs import fields

from companion.i18n import LANGUAGES
from companion.settings.kinds import (
    AREA,
    BOARD_CAMERA,
    CAMERA,
    COLOURS,
    PATTERN,
    PIN,
    PORT,
    SWITCH,
    TAKE,
    TEXT,
    Kind,
    one_of,
    pin_list,
    seconds,
    whole,
)
from hardware.camera.messages import WHOLE, Area
from hardware.gpio.wiring import Wiring
from hardware.tower.tower_format import TowerFormat


class SerialSettings(Struct, frozen=True):
    """[Towers](towers.md) explains these."""

    port: Annotated[str, PORT, '`"auto"`, `"off"` or a device path. `--serial PORT` overrides it.'] = "auto"
    baud: Annotated[int, whole(300, 4_000_000)] = 9600
    single_number: Annotated[
        str, one_of("total", "die"), "What a line with one number means. Two dice make a roll."
    ] = "total"
    same_throw_seconds: Annotated[
        float, seconds(60), "How long readings belong to one throw. 0 turns the filter off."
    ] = 2.0
    pattern: Annotated[str | None, PATTERN, "A regular expression in place of the built-in shapes."] = None
    first_face: Annotated[int, one_of(0, 1), "0 for a tower whose dice show 0 to 5."] = 1
    line_end: Annotated[str, one_of("newline", "pause"), '`"pause"` for a tower that ends no line.'] = (
        "newline"
    )
    take: Annotated[
        Literal["all", "first", "last"] | int,
        TAKE,
        '`"all"`; the `"first"` or `"last"` result of each burst of lines; or a number N, for every Nth.',
    ] = "all"
    ends_with: Annotated[
        str | None, TEXT, "A line that follows each result. Only the last before it counts."
    ] = None
    bare_numbers: Annotated[
        str,
        one_of("ask", "right", "wrong"),
        'Whether a lone number is what the dice show. With `"wrong"`, the table asks for each total.',
    ] = "ask"

    @property
    def tower_format(self) -> TowerFormat:
        return TowerFormat(self.first_face, self.line_end, self.take, self.ends_with)


class CameraSettings(Struct, frozen=True):
    """[The camera](camera.md) explains these."""

    source: Annotated[
        str,
        CAMERA,
        '`"off"`, `"auto"`, `"module"`, `"webcam"`, or the path of a device or a film. '
        "`--camera SOURCE` overrides it.",
    ] = "off"
    area: Annotated[
        Area, AREA, "The part in which dice are read: left, top, right and bottom, in percent of the picture."
    ] = WHOLE
    board: Annotated[
        str,
        BOARD_CAMERA,
        'The camera that [sees the board](board-camera.md): `"same"` as for the dice, `"off"`, or a second '
        "one, named like `source`.",
    ] = "same"

    @property
    def second(self) -> str | None:
        """The board's own camera, if it has one."""
        return None if self.board in ("same", "off") else self.board


class ScreenSettings(Struct, frozen=True):
    language: Annotated[str, one_of("auto", *LANGUAGES), '`"auto"` is the system\'s.'] = "auto"
    theme: Annotated[str, one_of("dark", "light")] = "dark"
    face_to_face: Annotated[bool, SWITCH, "For a screen that lies flat between the players."] = False
    far_side: Annotated[
        tuple[str, ...] | None,
        COLOURS,
        'Face to face, who sits across the table, such as `["white", "orange"]`. With none, the later seats.',
    ] = None
    motion: Annotated[bool, SWITCH, "`false` stops tiles and calls from moving."] = True
    rotation: Annotated[
        int | None,
        one_of(0, 90, 180, 270),
        "Touch turns with the picture. With none, `--fullscreen` turns a portrait panel by 90.",
    ] = None
    dim_after_seconds: Annotated[int, whole(0, 86_400), "0 never dims."] = 300
    turn_clock: Annotated[bool, SWITCH, "Shows how long this turn has taken."] = False


class SoundSettings(Struct, frozen=True):
    muted: Annotated[bool, SWITCH] = False
    volume: Annotated[int, whole(0, 100)] = 70
    speech: Annotated[bool, SWITCH, "Speaks prompts aloud."] = False
    output: Annotated[
        str | None,
        TEXT,
        "A card's name from `/proc/asound/cards`. With none, [the likeliest](hardware.md#sound).",
    ] = None


class Settings(Struct, frozen=True):
    serial: SerialSettings = SerialSettings()
    gpio: Wiring = field(default_factory=Wiring)
    screen: ScreenSettings = ScreenSettings()
    sound: SoundSettings = SoundSettings()
    camera: CameraSettings = CameraSettings()


class ManualRow(NamedTuple):
    """Keys of one table that are read alike, and share a row of the manual."""

    table: str
    names: list[str]
    kind: Kind
    words: str = ""


SEATS = [f"seat_{seat}" for seat in range(1, 7)]
# The drivers own `Wiring`, and most of its keys are not fields, so the pins are declared as rows.
PIN_ROWS = [
    ManualRow("gpio", ["buzzer"], PIN, "An active buzzer"),
    ManualRow("gpio.buttons", [f"total_{n}" for n in range(2, 13)], PIN, "A button for that total"),
    ManualRow(
        "gpio.buttons", [f"face_{n}" for n in range(1, 7)], PIN, "A button for one die; two make a roll"
    ),
    ManualRow("gpio.buttons", ["roll"], PIN, "A button that throws the app's own dice"),
    ManualRow("gpio.buttons", ["undo", "end_turn"], PIN, "A button that does that"),
    ManualRow("gpio.buttons", SEATS, PIN, "A button that uses that seat's helper; again to keep it"),
    ManualRow("gpio.leds", SEATS, PIN, "That seat's LED"),
    ManualRow("gpio.keypad", ["rows"], pin_list(4), "A list: the four rows, from the top"),
    ManualRow("gpio.keypad", ["columns"], pin_list(3, 4), "A list: the three or four columns, from the left"),
]


def _rows() -> Iterator[ManualRow]:
    for section in fields(Settings):
        if section.type is not Wiring:
            for setting in fields(section.type):
                yield ManualRow(section.name, [setting.name], *setting.type.__metadata__)


ROWS = [*_rows(), *PIN_ROWS]
READERS = {f"{row.table}.{name}": row.kind.read for row in ROWS for name in row.names}
TABLES = {row.table for row in ROWS}
