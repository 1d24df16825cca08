"""A tile in words, with only the notes that apply to this game."""

from typing import NamedTuple

from companion.i18n import N_, _
from companion.rules import turns
from companion.rules.state import State
from companion.rules.tiles import HILDA, THOROLF, TILES
from companion.words.names import helper_name, seat_name

_WHEN = {
    "own_turn": N_("In your turn, after the roll"),
    "before_or_after_roll": N_("In your turn, before or after the roll"),
}


class ExchangeChoices(NamedTuple):
    request: str
    waking: str


def when(tile: str) -> str:
    if tile == THOROLF:
        return _("On anyone's 7")
    return _("On anyone's roll but a 7") if tile == HILDA else _(_WHEN[TILES[tile].when])


def notes(state: State, tile: str) -> str:
    return notes_for(tile, paired=turns.turns_per_roll(state) == 2, seafarers=is_seafarers(state))


def notes_for(tile: str, *, paired: bool, seafarers: bool) -> str:
    row = TILES[tile]
    applying = (row.notes, row.paired_note * paired, row.seafarers_note * seafarers)
    return " ".join(_(note) for note in applying if note)


def exchange(state: State, seat: int) -> ExchangeChoices:
    player = state.player(seat)
    if player.moon:
        request = _("{name}: put {tile} back, sun side up. Which do you take?")
    else:
        request = _("{name}: keep {tile}, or swap for one of these?")
    if state.new_helper_wakes == "own_turn":
        waking = _("A new helper lies sun side up, and wakes on your next turn.")
    else:
        waking = _("A new helper lies sun side up, and wakes after this turn.")
    return ExchangeChoices(request.format(name=seat_name(state, seat), tile=helper_name(state, seat)), waking)


def is_seafarers(state: State) -> bool:
    """By the switch, or by a board with sea or gold on it."""
    lands = state.board.lands.values() if state.board else ()
    return state.seafarers or any(land.terrain in ("sea", "gold") for land in lands)
