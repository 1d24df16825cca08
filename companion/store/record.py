"""Game records: JSON Lines, read as people really save them."""

import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import reduce
from itertools import islice
from operator import or_
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from companion.errors import UserError
from companion.i18n import N_, _
from companion.rules import events as e
from companion.rules.refusal import Refusal
from companion.rules.timeline import Timeline
from companion.text_files import placed, read_text
from companion.words.names import printable
from companion.words.refusals import TIMING, explain

MAX_BYTES = 10_000_000
MAX_EVENTS = 100_000
MAX_DEPTH = 200  # well inside the recursion limit, so that a stored line can be read from any caller
MAX_LINE = 1_000_000  # characters; parsed, a line can take forty times its size

_FIELDS = {tag: {"event", *kind.__struct_fields__} for tag, kind in e.EVENTS.items()}
_NESTED = {"players": set(e.Seated.__struct_fields__), "hexes": set(e.Land.__struct_fields__)}
_VERBATIM = {"name", "at", "source"}
_QUOTED_INTEGER = re.compile(r"-?[0-9]{1,9}")
_WHOLE = N_("a whole number")
_EXPECTED = {
    "dice": N_("two numbers from 1 to 6, such as [3, 5]"),
    "total": N_("a number from 2 to 12"),
    "number": N_("a number from 2 to 12, but not 7"),
    "numbers": N_("a list of numbers from 2 to 12, without 7"),
    "players": N_("a list of 3 to 6 players, each with a name and a colour"),
    "name": N_("text of at most 100 characters"),
    "offer": N_("a list of tile ids"),
    "hexes": N_("a list of 1 to 200 hexes"),
    "hex": "[q, r] (-100…100)",
    "corner": '[q, r, "N"] / [q, r, "S"] (-101…101)',
    "colour": "red / blue / white / orange / green / brown",
    "terrain": "forest / hills / pasture / fields / mountains / gold / desert / sea",
    "five_six": "paired / special_build",
    "new_helper_wakes": "own_turn / next_turn",
    "piece": "settlement / city",
    "side": "sun / moon",
    "roll": "next / last / unentered",
    "rolls_ago": "1…12",
    "count": "0…99",
    "target": "3…30",
    "degrees": "0 / 30 / 60 … 330",
    **dict.fromkeys(("take", "tile"), N_("a tile id, such as kaja")),
    **dict.fromkeys(
        (
            "anyway",
            "earlier",
            "asleep",
            "back",
            "same_gesture",
            "before_roll",
            "turn_passed",
            "or_last_turn",
            "or_elsewhere",
            "drop_conflicts",
        ),
        "true / false",
    ),
}


class Record(NamedTuple):
    timeline: Timeline
    lines: list[str]  # one for each event, tidied, with unknown keys kept


def encode(event: e.Event) -> str:
    return msgspec.json.encode(event).decode()


def decode(line: str) -> e.Event:
    """An event from a line that this module has tidied or encoded."""
    return _DECODER.decode(line)


def restore(lines: Sequence[str]) -> Timeline | None:
    """A stored game, up to its last event that can be applied."""
    timeline = None
    with suppress(Refusal, msgspec.DecodeError, RecursionError):
        for event in map(decode, lines):
            if timeline:
                timeline.add(event, stored=True)
            else:
                timeline = Timeline(event)
    return timeline


def checked_lines(events: Sequence[e.Event]) -> list[str]:
    """The events as they are stored, or a UserError if the reader would refuse one."""
    try:
        return [_readable(encode(event)) for event in events]
    except UnicodeEncodeError:
        raise UserError(_("This text has a character that cannot be saved. Type it again.")) from None


def size_of(lines: Iterable[str]) -> int:
    """The bytes that these lines take in a record."""
    return sum(len(line.encode()) + 1 for line in lines)


def begins_with(lines: Sequence[str], beginning: Sequence[str]) -> bool:
    """Whether a game begins with these events. The order of an event's keys makes no difference."""
    pairs = zip(lines, beginning, strict=False)
    return len(lines) >= len(beginning) and all(
        one == other or msgspec.json.decode(one) == msgspec.json.decode(other) for one, other in pairs
    )


def start_checksum(lines: Sequence[str]) -> int:
    """A checksum of a game's first event, whatever the order of its keys."""
    return zlib.crc32(msgspec.json.encode(msgspec.json.decode(lines[0]), order="sorted"))


def fits(events: int, size: int) -> bool:
    """Whether a record of so many events and bytes is within the limits."""
    return events <= MAX_EVENTS and size <= MAX_BYTES


def read_record(path: Path) -> Record:
    return parse_record(read_text(path, MAX_BYTES), path)


def parse_record(text: str, path: Path) -> Record:
    """Check and play a record's text. `path` is for naming it in a refusal."""
    numbered = list(islice(_filled_lines(text), MAX_EVENTS + 1))
    if len(numbered) > MAX_EVENTS:
        raise _at(
            path,
            numbered[MAX_EVENTS][0],
            _("A record may have at most {most} events.").format(most=MAX_EVENTS),
        )
    timeline: Timeline | None = None
    lines: list[str] = []
    size = 0
    for number, line in numbered:
        try:
            event, tidied = _parse(line)
            if timeline:
                timeline.add(event)
            else:
                timeline = Timeline(event)
        except UserError as error:
            raise _at(path, number, str(error)) from None
        except Refusal as refusal:
            way_on = (
                " " + _('If the table did it all the same, add "anyway": true.')
                if refusal.code in TIMING
                else ""
            )
            raise _at(path, number, explain(refusal, timeline.state if timeline else None) + way_on) from None
        lines.append(tidied)
        size += size_of([tidied])
        if not fits(len(lines), size):
            message = _("As it is stored, the record would take more than {most} MB. Shorten it.")
            raise _at(path, number, message.format(most=MAX_BYTES // 10**6))
    if not timeline:
        raise _at(path, 1, _("The file is empty.") + " " + explain(Refusal("start_first"), None))
    return Record(timeline, lines)


def _filled_lines(text: str) -> Iterator[tuple[int, str]]:
    """Each line that is not blank, with its number. Millions of blank ones take no memory."""
    number, counted_to = 1, 0
    for found in re.finditer(r"\S.*", text):
        number += text.count("\n", counted_to, found.start())
        counted_to = found.start()
        yield number, found[0]


def _at(path: Path, line: int, cause: str) -> UserError:
    return UserError(placed(path, line, cause))


def _parse(line: str) -> tuple[e.Event, str]:
    _check_length(line)
    detail = ""
    try:
        fields = msgspec.json.decode(line.strip().lstrip("\ufeff"))
    except (msgspec.DecodeError, RecursionError) as error:
        fields, detail = None, f" ({error})"
    if line.count("[") + line.count("{") > MAX_DEPTH and _is_too_deep(fields):
        raise UserError(_("Lists and objects may be nested at most {most} deep.").format(most=MAX_DEPTH))
    if not isinstance(fields, dict):
        example = '{"event":"roll","total":8}'
        raise UserError(
            _("This is not a JSON object. Each line is one event, such as {example}.").format(example=example)
            + detail
        )
    given = next((value for key, value in fields.items() if key.strip().lower() == "event"), "")
    tag = str(given).strip().lower()
    if tag not in e.EVENTS:
        raise UserError(
            _('Unknown event "{given}". Choose from: {choices}.').format(
                given=printable(str(given)[:40]), choices=", ".join(sorted(e.EVENTS))
            )
        )
    tidied = _tidy_fields(fields, _FIELDS[tag])
    try:
        return msgspec.convert(tidied, e.EVENTS[tag]), _readable(msgspec.json.encode(tidied).decode())
    except msgspec.ValidationError as error:
        raise UserError(_misfit(str(error))) from None


def _readable(line: str) -> str:
    """Return the line, or raise UserError if it could not be read back. Every stored line passes this."""
    _check_length(line)
    try:
        decode(line)
    except msgspec.ValidationError as error:
        raise UserError(_misfit(str(error))) from None
    return line


def _check_length(line: str) -> None:
    if len(line) > MAX_LINE:
        raise UserError(_("A line may have at most {most} characters.").format(most=MAX_LINE))


def _is_too_deep(value: object) -> bool:
    level: list[Any] = [value] if isinstance(value, dict | list) else []
    for _depth in range(MAX_DEPTH):
        inner: list[Any] = []
        for group in level:
            inner += group.values() if type(group) is dict else group
        level = [item for item in inner if type(item) is list or type(item) is dict]
    return bool(level)


def _tidy_fields(fields: dict[str, Any], known: set[str]) -> dict[str, Any]:
    """Known keys and their words in lower case, and quoted numbers as numbers. The rest stays as it is."""
    tidied = {}
    for key, value in fields.items():
        field = key.strip().lower()
        if field not in known:
            tidied[key] = value
        elif field in tidied:
            raise UserError(_('"{field}" is given twice. Give it once.').format(field=field))
        elif field in _VERBATIM:
            tidied[field] = value
        elif isinstance(value, list):
            tidied[field] = [_tidy_value(item, field) for item in value]
        else:
            tidied[field] = _tidy_value(value, field)
    return tidied


def _tidy_value(value: Any, field: str) -> Any:
    if isinstance(value, int):
        return value
    if isinstance(value, dict) and field in _NESTED:
        return _tidy_fields(value, _NESTED[field])
    if isinstance(value, float) and value.is_integer() and field != "play_seconds":
        return int(value)
    if not isinstance(value, str):
        return value
    word = value.strip().lower()
    if _QUOTED_INTEGER.fullmatch(word):
        return int(word)
    if field == "play_seconds" and re.fullmatch(r"[0-9]{1,9}\.[0-9]+", word):
        return float(word)
    if word in ("true", "false"):
        return word == "true"
    return word.upper() if field == "corner" else word.replace("ö", "o")


def _misfit(message: str) -> str:
    """Reword a message of msgspec's, such as "Expected `int` <= 6 - at `$.dice[0]`", for a user."""
    missing = re.match(r"Object missing required field `(\w+)`", message)
    field = missing[1] if missing else re.findall(r"\.(\w+)", message.rpartition("`$")[2])[-1]
    sentence = (
        _('"{field}" is missing. It must be: {expected}.') if missing else _('"{field}" must be: {expected}.')
    )
    return sentence.format(field=field, expected=_(_EXPECTED.get(field, _WHOLE)))


_DECODER: msgspec.json.Decoder[e.Event] = msgspec.json.Decoder(reduce(or_, e.EVENTS.values()))
