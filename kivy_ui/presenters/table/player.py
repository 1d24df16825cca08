"""Behind a player's card: what they can do with their tile, and what they can set right."""

from companion.i18n import _
from companion.play import dating, gestures
from companion.rules import events as e
from companion.rules import fixes
from companion.rules.play import can_use, why_not_now
from companion.rules.prompts import is_useless
from companion.rules.refusal import Refusal
from companion.rules.state import State
from companion.rules.story.step import Step
from companion.words.refusals import explain
from kivy_ui.presenters.intents import Choice, Home, play, tell
from kivy_ui.presenters.table import answers
from kivy_ui.presenters.table.advice import advice, why_useless
from kivy_ui.presenters.table.cards import card


def uses(head: Step, seat: int) -> tuple[str, tuple[Choice, ...]]:
    """How the seat's tile stands, and what can be done with it."""
    state = head.state
    if state.player(seat).owes:
        owed = answers.those_that_apply(answers.keep(state, seat), answers.exchange(state, seat))
        return _("Used. What became of the tile?"), owed
    use = gestures.using(head, seat)
    if not dating.tried(head, use):
        late = tell(*gestures.using_late(head, seat), then=answers.to_the_offer(seat))
        why = why_not(state, seat, why_not_now(state, seat) or "not_your_turn")
        return why, (Choice("use-anyway", _late_label(head, seat), late),)
    if is_useless(state, seat):
        why = why_useless(state, seat)
    elif can_use(state, seat) or gestures.can_begin_turn(state, seat):
        why = advice(state, seat) or _("Can help now")
    else:
        why = _("Use it when your turn comes.")
    return why, answers.those_that_apply(
        answers.use_and_keep(state, seat, use), answers.use_and_exchange(seat, use)
    )


def used_last_turn(head: Step, seat: int) -> Choice | None:
    """For a tile that can also be used now, which is what its other buttons mean."""
    rolls = None if gestures.may_have_lapsed(head) else dating.rolls_since_usable(head, seat)
    if not rolls or not dating.tried(head, gestures.using(head, seat)):
        return None
    late = tell(e.Use(seat, rolls_ago=rolls), then=answers.to_the_offer(seat))
    return Choice("use-anyway", _("I used it in my last turn"), late)


def _late_label(head: Step, seat: int) -> str:
    if gestures.may_have_lapsed(head):
        return _("My next turn has come: use it")
    if dating.rolls_since_usable(head, seat):
        return _("I used it in my last turn")
    return _("I used it: record it anyway")


def why_not(state: State, seat: int, code: str) -> str:
    """Sleep comes first: it is the reason that would still hold if the others did not."""
    if not card(state, seat).asleep:
        return explain(Refusal(code, seat=seat, tile=state.player(seat).tile), state)
    if state.new_helper_wakes == "own_turn":
        return _("Asleep until your next turn")
    return _("Asleep until this turn is over")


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
