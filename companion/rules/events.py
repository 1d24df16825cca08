"""Every event of a game record. docs/record.md describes them for people."""

from typing import Annotated, Any, Literal, get_args

from msgspec import Meta, Struct
from msgspec.structs import force_setattr

FORMAT = 1
MAX_NAME = 100
MAX_HEXES = 200
MOST_ROLLS_AGO = 12
MOST_PLAYERS = 6
MOST_POINTS = 99

Colour = Literal["red", "blue", "white", "orange", "green", "brown"]
FiveSix = Literal["paired", "special_build"]
Waking = Literal["own_turn", "next_turn"]
Terrain = Literal["forest", "hills", "pasture", "fields", "mountains", "gold", "desert", "sea"]
Piece = Literal["settlement", "city"]
Side = Literal["sun", "moon"]
TurnRoll = Literal["next", "last", "unentered"]

Die = Annotated[int, Meta(ge=1, le=6)]
Total = Annotated[int, Meta(ge=2, le=12)]
Number = Literal[2, 3, 4, 5, 6, 8, 9, 10, 11, 12]
NUMBERS: tuple[Number, ...] = get_args(Number)
Count = Annotated[int, Meta(ge=0, le=99)]
Target = Annotated[int, Meta(ge=3, le=30)]
Name = Annotated[str, Meta(max_length=MAX_NAME)]
Axis = Annotated[int, Meta(ge=-100, le=100)]
Hex = tuple[Axis, Axis]
# Some corners of the outermost hexes are the tips of positions one step further out.
CornerAxis = Annotated[int, Meta(ge=-101, le=101)]
Corner = tuple[CornerAxis, CornerAxis, Literal["N", "S"]]


class Event(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="event"):
    at: Any = None
    source: Any = None
    play_seconds: float | None = None  # from a monotonic clock, so that turn times survive a clock's jump
    same_gesture: bool = False  # the screen undoes and redoes this with the event before it
    rolls_ago: Annotated[int, Meta(ge=1, le=MOST_ROLLS_AGO)] | None = None  # it belongs before so many rolls
    drop_conflicts: bool = False  # later taps that cannot stand with it are dropped, and do not refuse it
    instead_of: Annotated[int, Meta(ge=1)] | None = None  # the number of an event that was dated wrongly

    def __post_init__(self) -> None:
        # These two may be any JSON, but nested lists can take forty times the memory of their text.
        for key in ("at", "source"):
            value = getattr(self, key)
            if value and isinstance(value, list | dict):
                force_setattr(self, key, _as_text(value))


def _as_text(value: object) -> str:
    try:
        return str(value)
    except RecursionError:
        return "…"


class Seated(Struct, frozen=True, kw_only=True):
    name: Name = ""
    colour: Colour


class Land(Struct, frozen=True, omit_defaults=True):
    hex: Hex
    terrain: Terrain
    number: Number | None = None


class Start(Event, frozen=True, tag="start"):
    format: int
    players: Annotated[tuple[Seated, ...], Meta(min_length=3, max_length=MOST_PLAYERS)]
    offer: tuple[str, ...]
    five_six: FiveSix = "paired"
    new_helper_wakes: Waking = "own_turn"
    target: Target = 10
    # These two are of any type, since format 1 was released with unknown keys free for any use.
    seafarers: Any = None  # counts if it is true
    left_out: Any = None  # the tiles that a rematch keeps in the box


class Thrown(Event, frozen=True):
    dice: tuple[Die, Die] | None = None
    total: Total | None = None


class Roll(Thrown, frozen=True, tag="roll"):
    seat: int | None = None


class Correct(Thrown, frozen=True, tag="correct"):
    pass


class Rethrow(Event, frozen=True, tag="rethrow"):
    """The open roll was a second throw of the roll before it."""


class Strike(Event, frozen=True, tag="strike"):
    """The open roll never happened."""


class BySeat(Event, frozen=True):
    seat: int


class Use(BySeat, frozen=True, tag="use"):
    anyway: bool = False
    earlier: bool = False  # Hilda or Thorolf answered a roll before the open one
    before_roll: bool = False  # it begins the turn of the seat that rolls next
    turn_passed: bool = False  # in the seat's turn with the open roll, though the next one has begun
    or_last_turn: bool = False  # it may have been told late, and belong to the seat's turn before


class Flip(BySeat, frozen=True, tag="flip"):
    pass


class Exchange(BySeat, frozen=True, tag="exchange"):
    take: str


class Decline(BySeat, frozen=True, tag="decline"):
    pass


class Produced(BySeat, frozen=True, tag="produced"):
    pass


class Numbers(BySeat, frozen=True, tag="numbers"):
    numbers: tuple[Number, ...]


class Blocked(BySeat, frozen=True, tag="blocked"):
    """The robber keeps this number from paying the seat. With None, he blocks none of its numbers."""

    number: Number | None


class Pirate(Event, frozen=True, tag="pirate"):
    """The last 7 moved the pirate, and left the robber where he was."""


class Wake(BySeat, frozen=True, tag="wake"):
    """The seat's tile is awake: it was taken, or last used, earlier than the app has it."""


class InTime(BySeat, frozen=True, tag="in_time"):
    """The seat's last use was in the turn in which it was told."""


class EndTurn(Event, frozen=True, tag="end_turn"):
    pass


class Undo(Event, frozen=True, tag="undo"):
    pass


class Redo(Event, frozen=True, tag="redo"):
    pass


class Rewind(Event, frozen=True, tag="rewind"):
    """The game is as it was after the record's event number `to`."""

    to: int


class End(Event, frozen=True, tag="end"):
    winner: int | None = None
    # Everybody's final points, in seat order. Format 1 was released with this key free for any use, so
    # whatever is no list of numbers counts as left out. In such a list, None stands for any other item.
    points: Any = None

    def __post_init__(self) -> None:
        super().__post_init__()
        items = self.points[: MOST_PLAYERS + 1] if isinstance(self.points, list | tuple) else ()
        has_a_number = any(type(item) in (int, float) for item in items)
        points = tuple(item if type(item) is int else None for item in items)
        force_setattr(self, "points", points if has_a_number else None)


class Turn(BySeat, frozen=True, tag="turn"):
    """It is this seat's turn. Its roll comes next, was the last one entered, or went unentered."""

    roll: TurnRoll = "next"
    back: bool = False


class Hold(BySeat, frozen=True, tag="hold"):
    tile: str
    side: Side = "sun"
    asleep: bool = False


class Offer(Event, frozen=True, tag="offer"):
    offer: tuple[str, ...]


class Rename(BySeat, frozen=True, tag="player"):
    name: Name
    colour: Colour


class Options(Event, frozen=True, tag="options"):
    five_six: FiveSix
    new_helper_wakes: Waking
    target: Target
    seafarers: Any = None  # true or false; otherwise it stays as it is


class LayBoard(Event, frozen=True, tag="board"):
    hexes: Annotated[tuple[Land, ...], Meta(min_length=1, max_length=MAX_HEXES)]


class DropBoard(Event, frozen=True, tag="no_board"):
    pass


class EditHex(Event, frozen=True, tag="hex"):
    hex: Hex
    terrain: Terrain
    number: Number | None = None


class FindHex(EditHex, frozen=True, tag="found"):
    """A hex joins the map, as when it is found in the fog."""


class TurnMap(Event, frozen=True, tag="turn_map"):
    degrees: Annotated[int, Meta(ge=0, lt=360, multiple_of=30)]


class Build(BySeat, frozen=True, tag="build"):
    piece: Piece
    corner: Corner


class Remove(Event, frozen=True, tag="remove"):
    corner: Corner


class Robber(Event, frozen=True, tag="robber"):
    hex: Hex
    or_elsewhere: bool = False  # that is in doubt, as when the 7 that moved him turns out to be none
    after_the_roll: Any = None  # if it is true, he came there after the open roll, which paid as it did


class Knights(BySeat, frozen=True, tag="knights"):
    count: Count


class Points(BySeat, frozen=True, tag="points"):
    count: Count


class LongestRoad(Event, frozen=True, tag="longest_road"):
    seat: int | None = None


def seat_named(event: Event) -> int | None:
    """The seat that the event is about, if it names one."""
    return event.winner if isinstance(event, End) else getattr(event, "seat", None)


def _tagged(kind: type[Event]) -> dict[str, type[Event]]:
    found = {tag: sub for sub in kind.__subclasses__() if isinstance(tag := sub.__struct_config__.tag, str)}
    for sub in kind.__subclasses__():
        found |= _tagged(sub)
    return found


EVENTS = {tag: kind for tag, kind in _tagged(Event).items() if tag.islower()}
