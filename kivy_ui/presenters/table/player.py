"""Behind a player's card: what they can do with their tile, and what they can set right."""

from companion.i18n import _
from companion.play import gestures
from companion.play.dates import dating
from companion.rules import events as e
from companion.rules import fixes
from companion.rules.play import can_use, why_not_now
from companion.rules.prompts import is_useless
from companion.rules.refusal import Refusal
from companion.rules.state import State
from companion.rules.story.step import Step
from companion.rules.tiles import TILES
from companion.words.refusals import explain
from kivy_ui.presenters.intents import Choice, Home, play, tell
from kivy_ui.presenters.pickers import take
from kivy_ui.presenters.table import answers
from kivy_ui.presenters.table.advice import advice, why_useless
from kivy_ui.presenters.table.cards import card
from kivy_ui.scene.scene import Intent

MOST_IN_A_ROW = 9


def uses(head: Step, seat: int) -> tuple[str, tuple[Choice, ...]]:
    """How the seat's tile stands, and what can be done with it."""
    state = head.state
    if state.player(seat).owes:
        owed = answers.those_that_apply(answers.keep(state, seat), answers.exchange(state, seat))
        return _("Used. What became of the tile?"), owed
    use = gestures.using(head, seat)
    if not dating.tried(head, use):
        why = why_not(state, seat, why_not_now(state, seat) or "not_your_turn")
        return why, (_late_use(head, seat),)
    if is_useless(state, seat):
        why = why_useless(state, seat)
    elif can_use(state, seat) or gestures.can_begin_turn(state, seat):
        why = advice(state, seat) or _("Can help now")
    else:
        why = _("Use it when your turn comes.")
    return why, answers.those_that_apply(
        answers.use_and_keep(state, seat, use), answers.use_and_exchange(seat, use)
    )


def held_since_last_turn(head: Step, seat: int) -> dict[str, Choice]:
    """For a use in the seat's last turn, by the tile that they hold now: one tap tells all of it."""
    state, player, use = head.state, head.state.player(seat), gestures.using_in_last_turn(head, seat)
    if not use:
        return {}
    kept: dict[str, Intent] = {} if player.moon else {player.tile: tell(use, e.Flip(seat), then=Home())}
    outcomes = kept | {tile: take(state, seat, tile, use) for tile in state.offer}
    choices = {tile: Choice(f"since:{tile}", TILES[tile].name, intent) for tile, intent in outcomes.items()}
    if len(choices) < MOST_IN_A_ROW:  # the tile may have come on offer by an exchange that is still untold
        choices["other"] = Choice("since:other", _("Other"), tell(use, then=answers.to_the_offer(seat)))
    return choices


def _late_use(head: Step, seat: int) -> Choice:
    label, use = _("I used it: record it anyway"), gestures.using_late(head, seat)
    if gestures.may_have_lapsed(head):
        label = _("My next turn has come: use it")
    elif held_since_last_turn(head, seat):
        label, use = _("I used it just now: record it anyway"), [e.Use(seat, anyway=True)]
    return Choice("use-anyway", label, tell(*use, then=answers.to_the_offer(seat)))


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
