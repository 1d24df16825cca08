"""Behind a player's card: what they can do with their tile, and what they can set right."""

from companion.i18n import _
from companion.play.late_taps import dating
from companion.play.late_taps.uses import can_begin_turn, using, using_in_last_turn, using_late
from companion.rules import events as e
from companion.rules import fixes, turns
from companion.rules.play import can_use, why_not_now
from companion.rules.prompts import is_useless
from companion.rules.refusal import Refusal
from companion.rules.state import State
from companion.rules.tiles import TILES, answers_rolls
from companion.words.refusals import explain
from kivy_ui.intents import Choice, Home, play, tell
from kivy_ui.parts.card_facts import card
from kivy_ui.scene.scene import Intent
from kivy_ui.screens.table.presenters import answers
from kivy_ui.screens.table.presenters.advice import advice, why_not_yet, why_useless
from kivy_ui.screens.table.presenters.taking import take
from kivy_ui.view import View

MOST_IN_A_ROW = 9


def uses(view: View, seat: int) -> tuple[str, tuple[Choice, ...]]:
    """How the seat's tile stands, and what can be done with it. A use is bright only when it is allowed."""
    head, state = view.head, view.state
    if state.player(seat).owes:
        owed = answers.those_that_apply(answers.keep(state, seat), answers.exchange(state, seat))
        return _("Used. What became of the tile?"), owed
    use = using(head, seat, view.rolls_lapsed)
    if not dating.tried(head, use):
        why = why_not(state, seat, why_not_now(state, seat) or "not_your_turn")
        return why, (_late_use(view, seat),)
    if is_useless(state, seat):
        anyway = tell(*use, then=answers.to_the_offer(seat))
        record = Choice("use-anyway", _("I used it: record it anyway"), anyway)
        return why_useless(state, seat), (record,)
    choices = answers.those_that_apply(
        answers.use_and_keep(state, seat, use), answers.use_and_exchange(seat, use)
    )
    if not (can_use(state, seat) or can_begin_turn(state, seat)):
        return _("Use it when your turn comes."), choices
    if later := None if view.rolls_lapsed else why_not_yet(head, seat):
        return later, tuple(choice._replace(primary=False) for choice in choices)
    return advice(state, seat) or _("Can help now"), choices


def wake(state: State, seat: int) -> Choice | None:
    """The button that wakes a tile which sleeps, or counts as used in this turn, because a tap came late."""
    player = state.player(seat)
    if turns.is_awake(state, seat, state.turn) or (answers_rolls(player.tile) and not player.fresh):
        return None
    label = _("Wake {tile}").format(tile=TILES[player.tile].name)
    note = _("I took it earlier") if player.fresh else _("I used it earlier")
    return Choice("wake", label, tell(e.Wake(seat), then=Home()), note=note)


def held_since_last_turn(view: View, seat: int) -> dict[str, Choice]:
    """The buttons that tell a use in the seat's last turn in one tap, by the tile that they hold now."""
    state, player = view.state, view.state.player(seat)
    use = None if view.rolls_lapsed else using_in_last_turn(view.head, seat)
    if not use:
        return {}
    kept: dict[str, Intent] = {} if player.moon else {player.tile: tell(use, e.Flip(seat), then=Home())}
    outcomes = kept | {tile: take(state, seat, tile, use) for tile in state.offer}
    choices = {tile: Choice(f"since:{tile}", TILES[tile].name, intent) for tile, intent in outcomes.items()}
    if len(choices) < MOST_IN_A_ROW:  # the tile may have come on offer by an exchange that is still untold
        choices["other"] = Choice("since:other", _("Other"), tell(use, then=answers.to_the_offer(seat)))
    return choices


def _late_use(view: View, seat: int) -> Choice:
    label, use = _("I used it: record it anyway"), using_late(view.head, seat, view.rolls_lapsed)
    if view.rolls_lapsed:
        label = _("My next turn has come: use it")
    elif held_since_last_turn(view, seat):
        label, use = _("I used it just now: record it anyway"), [e.Use(seat, anyway=True)]
    return Choice("use-anyway", label, tell(*use, then=answers.to_the_offer(seat)))


def why_not(state: State, seat: int, code: str) -> str:
    """Why the tile cannot be used, in words. Sleep comes first, since it would hold without the others."""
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
