"""Behind a player's card: what they can do with their tile, and what they can set right."""

from companion.i18n import _
from companion.play import gestures
from companion.rules import events as e
from companion.rules import fixes
from companion.rules.play import can_use, why_not_now
from companion.rules.prompts import is_useless
from companion.rules.refusal import Refusal
from companion.rules.state import State
from companion.rules.timeline import Step
from companion.words.refusals import explain
from kivy_ui.presenters.intents import Choice, Focus, Home, in_order, play
from kivy_ui.presenters.table.advice import why_useless
from kivy_ui.presenters.table.helper_calls import owing_choices, use_choices


def uses(head: Step, seat: int) -> tuple[str, tuple[Choice, ...]]:
    """How the seat's tile stands, and what can be done with it."""
    state = head.state
    if state.player(seat).owes:
        return _("Used. What became of the tile?"), owing_choices(state, seat)
    code = None if gestures.may_have_lapsed(head) else why_not_now(state, seat)
    if code:
        why = explain(Refusal(code, seat=seat, tile=state.player(seat).tile), state)
        late = play(*gestures.using_late(state, seat), then=in_order(Home(), Focus(f"owes-{seat}")))
        return why, (Choice("use-anyway", _("I used it: record it anyway"), late),)
    why = _("Can help now") if can_use(state, seat) else _("Use it when your turn comes.")
    why = why_useless(state, seat) if is_useless(state, seat) else why
    return why, use_choices(state, seat, gestures.using(head, seat))


def claims(state: State, seat: int) -> list[Choice]:
    notes: dict[e.TurnRoll, str] = {"next": _("I roll next")}
    if state.roll:
        notes["last"] = _("I rolled the {total}").format(total=state.roll.total)
    return [
        Choice(
            f"my-turn:{roll}", _("My turn"), play(fixes.claim_turn(state, seat, roll), then=Home()), note=note
        )
        for roll, note in notes.items()
    ]
