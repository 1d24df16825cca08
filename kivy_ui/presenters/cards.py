"""The line at the foot of a player's card."""

from companion.i18n import _
from companion.play import gestures
from companion.rules import turns
from companion.rules.prompts import Prompt, is_useless
from companion.rules.timeline import Step
from companion.words.narration import tell_readiness


def card_status(head: Step, seat: int, due: list[Prompt]) -> str:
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
