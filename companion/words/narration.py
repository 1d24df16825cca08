"""Events and states in words: for the history, the Undo button and the command line."""

from collections.abc import Sequence

from companion.i18n import N_, _, ngettext
from companion.rules import events as e
from companion.rules import turns
from companion.rules.island.geometry import hexes_at
from companion.rules.prompts import Prompt
from companion.rules.state import State
from companion.rules.step import Step
from companion.rules.tiles import TILES
from companion.words.names import (
    TERRAINS,
    cards,
    helper_name,
    land_name,
    player_name,
    seat_name,
    tile_names,
    with_points,
)

# For each kind of event: its sentence in the history, and its name on the Undo button.
_WORDS: dict[type[e.Event], tuple[str, str]] = {
    e.Start: (N_("The game begins: {names}"), N_("the start")),
    e.Roll: (N_("{roller} rolls {total}"), N_("roll {total}")),
    e.Correct: (N_("The roll was really {total}"), N_("correction")),
    e.Rethrow: (N_("The {total} was a re-throw"), N_("re-throw")),
    e.Strike: (N_("The {total} is struck out"), N_("strike: {total}")),
    e.Use: (N_("{name} uses {tile}"), N_("use: {tile}")),
    e.Flip: (N_("{name} keeps {tile}, moon side up"), N_("keep: {tile}")),
    e.Exchange: (N_("{name} takes {tile}"), N_("take: {tile}")),
    e.Decline: (N_("{name} passes up Hilda on the {total}"), N_("skip")),
    e.Produced: (N_("{name} collects on {total}"), N_("“I got resources”")),
    e.Numbers: (N_("{name} collects on: {numbers}"), N_("numbers")),
    e.Blocked: (N_("{name}: the robber blocks the {number}"), N_("robber")),
    e.Pirate: (N_("The pirate moves, and the robber stays"), N_("pirate")),
    e.Wake: (N_("{name}: {tile} is awake"), N_("wake: {tile}")),
    e.InTime: (N_("{name}: {tile} was taken in that turn"), N_("asleep: {tile}")),
    e.EndTurn: (N_("Next turn: {current}"), N_("end of turn")),
    e.Undo: (N_("Undo"), N_("Undo")),
    e.Redo: (N_("Redo"), N_("Redo")),
    e.Rewind: (N_("Back to an earlier moment"), N_("going back")),
    e.End: (N_("The game ends. Winner: {name}"), N_("end of game")),
    e.Turn: (N_("The turn is set: {name}"), N_("whose turn")),
    e.Hold: (N_("{name} now holds {tile}"), N_("hold: {tile}")),
    e.Offer: (N_("The offer is now: {offer}"), N_("offer")),
    e.Rename: (N_("New name or colour: {name}"), N_("name")),
    e.Options: (N_("The game's options change"), N_("options")),
    e.LayBoard: (N_("The board is entered"), N_("board")),
    e.DropBoard: (N_("Play goes on without the board"), N_("no board")),
    e.EditHex: (N_("A hex is now: {land}"), N_("hex")),
    e.FindHex: (N_("Found in the fog: {land}"), N_("hex")),
    e.TurnMap: (N_("The map is turned"), N_("map turn")),
    e.Build: (N_("{name} builds a settlement"), N_("settlement")),
    e.Remove: (N_("A building is removed"), N_("removal")),
    e.Robber: (N_("The robber moves: {land}"), N_("robber")),
    e.Knights: (N_("{name}: played Knights: {count}"), N_("Knight")),
    e.Points: (N_("{name}: other points: {count}"), N_("points")),
    e.LongestRoad: (N_("Longest road: {name}"), N_("longest road")),
}
_CITY = (N_("{name} builds a city"), N_("city"))
_SCORED = (N_("The game ends. Winner: {name}. Points: {points}"), N_("points"))
_IN_DOUBT = (N_("The robber may have left: {land}"), N_("robber"))
_NOT_BLOCKED = (N_("{name}: the robber blocks no number"), N_("robber"))
_PROMPTS = {
    "thorolf": N_("{name}: Thorolf acts before the robber"),
    "hilda": N_("{name}: did the {total} bring you nothing?"),
    "must_exchange": N_("{name}: {tile} must be exchanged"),
    "flip_or_exchange": N_("{name}: {tile} is used. Keep or exchange?"),
    "own_turn": N_("{name}: {tile} can help now"),
    "up_next": N_("{name}: {tile} can help in your turn, next"),
    "hilda_if_blocked": N_("{name}: blocked by the robber? Use Hilda"),
}


def tell(event: e.Event, state: State) -> str:
    """The event, given the state that followed it."""
    words = _(_words(event)[0]).format(**_facts(event, state))
    if isinstance(event, e.Build) and (numbers := numbers_at(state, event.corner)):
        words = f"{words} ({numbers})"
    if not event.rolls_ago:
        return words
    late = ngettext("{words} ({count} roll ago)", "{words} ({count} rolls ago)", event.rolls_ago)
    return late.format(words=words, count=event.rolls_ago)


def numbers_at(state: State, corner: e.Corner) -> str:
    """The numbers that a corner touches, by which a table names it."""
    lands = (state.board.lands.get(place) for place in hexes_at(corner)) if state.board else ()
    return ", ".join(map(str, sorted(land.number for land in lands if land and land.number)))


def corner_name(state: State, corner: e.Corner) -> str:
    return numbers_at(state, corner) or _(TERRAINS["desert"])


def state_after(event: e.Event, head: Step) -> State:
    """For `tell`. Of a late event, it is the state at the moment that the event is about."""
    return head.landed if head.landed and head.event is event else head.state


def gesture_name(steps: Sequence[Step]) -> str:
    """A few words for what an undo or a redo would act on."""
    step = next((step for step in steps if isinstance(step.event, e.Use)), steps[0])
    return _(_words(step.event)[1]).format(**_facts(step.event, state_after(step.event, step)))


def tell_prompt(prompt: Prompt, state: State) -> str:
    return _(_PROMPTS[prompt.kind]).format(
        name=seat_name(state, prompt.seat),
        tile=helper_name(state, prompt.seat),
        total=state.roll and state.roll.total,
    )


def tell_turn(state: State) -> str:
    name = seat_name(state, turns.current_seat(state))
    if turns.is_paired(state, state.turn):
        return _("{name}: paired turn").format(name=name)
    return (_("{name}'s turn") if state.rolled else _("{name} to roll")).format(name=name)


def tell_readiness(state: State, seat: int) -> str:
    player = state.player(seat)
    if player.owes:
        return _("Exchange!") if player.moon else _("Keep it?")
    if not turns.is_awake(state, seat, state.turn):
        return _("Asleep") if player.fresh else _("Used")
    return _("1 use left") if player.moon else _("Ready")


def tell_harvest(state: State) -> list[str]:
    if not state.roll or not (harvest := state.roll.harvest):
        return []
    sentences = (
        (_("{name} collects {cards}"), harvest.gains),
        (_("{name}: the robber blocks {cards}"), harvest.blocked),
    )
    return [
        sentence.format(name=seat_name(state, seat), cards=cards(counts))
        for sentence, by_seat in sentences
        for seat, counts in enumerate(by_seat, 1)
        if counts
    ]


def _words(event: e.Event) -> tuple[str, str]:
    if isinstance(event, e.Blocked) and not event.number:
        return _NOT_BLOCKED
    if isinstance(event, e.Robber) and event.or_elsewhere:
        return _IN_DOUBT
    if isinstance(event, e.End) and event.points:
        return _SCORED
    return _CITY if isinstance(event, e.Build) and event.piece == "city" else _WORDS[type(event)]


def _facts(event: e.Event, state: State) -> dict[str, object]:
    seat = e.seat_named(event)
    facts: dict[str, object] = {
        "name": seat_name(state, seat) if seat else _("nobody"),
        "tile": TILES[state.player(seat).tile].name if seat else "",
        "current": seat_name(state, turns.current_seat(state)),
        "count": getattr(event, "count", None),
        "number": getattr(event, "number", None),
    }
    if state.roll:
        facts |= {
            "total": state.roll.total,
            "roller": seat_name(state, turns.seat_of(state, state.roll.turn)),
        }
    match event:
        case e.Start():
            facts["names"] = ", ".join(map(player_name, state.players))
        case e.Numbers():
            facts["numbers"] = " ".join(map(str, sorted(set(event.numbers)))) or "–"
        case e.End():
            facts["points"] = with_points(map(player_name, state.players), state.final_points)
        case e.Offer():
            facts["offer"] = tile_names(state.offer)
        case e.Robber() | e.EditHex() if state.board:
            facts["land"] = land_name(state.board.lands[event.hex])
    return facts
