"""What a player's card shows."""

from typing import NamedTuple

from companion.i18n import _
from companion.play import gestures
from companion.rules import board, turns
from companion.rules.events import Colour
from companion.rules.prompts import Prompt, if_kept, is_useless, prompts
from companion.rules.state import State
from companion.rules.tiles import HILDA, TILES
from companion.rules.timeline import Step
from companion.words.names import seat_name
from companion.words.narration import tell_readiness


class Card(NamedTuple):
    seat: int
    name: str
    colour: Colour
    tile: str
    moon: bool
    on_turn: bool
    detail: str
    status: str
    points: int | None  # None with no board
    gains: dict[str, int]  # what the open roll paid
    blocked: int  # and how many cards the robber withheld


def card(state: State, seat: int, status: str) -> Card:
    player, harvest = state.player(seat), state.roll.harvest if state.roll else None
    known = sorted(player.numbers) if player.tile == HILDA and not state.board else []
    numbers = (" · " if len(known) < 6 else " ").join(map(str, known))
    return Card(
        seat=seat,
        name=seat_name(state, seat),
        colour=player.colour,
        tile=player.tile,
        moon=player.moon,
        on_turn=seat == turns.current_seat(state),
        detail=numbers or _(TILES[player.tile].short),
        status=status,
        points=board.visible_points(state, seat) if state.board else None,
        gains=harvest.gains[seat - 1] if harvest else {},
        blocked=sum(harvest.blocked[seat - 1].values()) if harvest else 0,
    )


def cards_in_play(head: Step) -> list[Card]:
    due = prompts(head.state) + if_kept(head.state)
    return [card(head.state, seat, _status(head, seat, due)) for seat in head.state.seats]


def _status(head: Step, seat: int, due: list[Prompt]) -> str:
    state = head.state
    kinds = {prompt.kind for prompt in due if prompt.seat == seat}
    if kinds & {"hilda", "thorolf"}:
        return _("Now!")
    if state.player(seat).owes:
        return tell_readiness(state, seat)
    if kinds & {"own_turn", "up_next"}:
        return _("Usable now")
    if gestures.may_have_lapsed(head):
        return _("Tap to use")
    idle = is_useless(state, seat) and turns.is_awake(state, seat, state.turn)
    return _("No effect") if idle else tell_readiness(state, seat)
