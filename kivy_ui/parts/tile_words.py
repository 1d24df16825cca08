"""A tile in words, with only the notes that apply to this game."""

from companion.i18n import N_, _
from companion.rules import turns
from companion.rules.state import State
from companion.rules.tiles import HILDA, THOROLF, TILES
from kivy_ui.navigation import is_seafarers

_WHEN = {
    "own_turn": N_("In your turn, after the roll"),
    "before_or_after_roll": N_("In your turn, before or after the roll"),
}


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
