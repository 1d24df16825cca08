"""Behind a player's card: what they can do with their tile, and what they can set right."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from companion.i18n import _
from companion.play.late_taps import dating
from companion.play.late_taps.uses import can_begin_turn, using, using_in_last_turn, using_late
from companion.rules import events as e
from companion.rules import fixes, turns
from companion.rules.play import can_use, open_roll, why_not_now
from companion.rules.prompts import is_useless
from companion.rules.refusal import Refusal
from companion.rules.state import State
from companion.rules.tiles import TILES, answers_rolls
from companion.words.names import helper_name
from companion.words.refusals import explain
from kivy_ui.intents import Change, Choice, Home, Open, play, tell
from kivy_ui.parts.card_facts import card
from kivy_ui.scene.scene import Intent
from kivy_ui.screens.table.places import HoldPicker, PlayerScreen
from kivy_ui.screens.table.presenters import answers
from kivy_ui.screens.table.presenters.advice import advice, why_not_yet, why_useless
from kivy_ui.screens.table.presenters.taking import take
from kivy_ui.view import View

MOST_IN_A_ROW = 9


class Page(NamedTuple):
    """A player's page: one question, its likely answers, and those that are less likely."""

    status: str  # how the tile stands
    question: str
    main: tuple[Choice, ...] = ()
    tiles: Mapping[str, Choice] = {}  # in place of those: the tiles that the player may hold now
    others: tuple[Choice, ...] = ()


def page(view: View, place: PlayerScreen) -> Page:
    """What may have happened to the seat's tile. A use is bright only when it is allowed."""
    head, state, seat = view.head, view.state, place.seat
    tile = helper_name(state, seat)
    hold = Choice("hold", _("This is not my tile"), Open(HoldPicker(seat)))
    if state.player(seat).owes:
        owed = answers.those_that_apply(answers.keep(state, seat), answers.exchange(state, seat))
        return Page(_("Used"), _("What became of {tile}?").format(tile=tile), owed, others=(hold,))
    use, since = using(head, seat, view.rolls_lapsed), held_since_last_turn(view, seat)
    is_accepted = dating.tried(head, use) is not None
    status = _status(view, seat, is_accepted)
    if since and (place.in_last_turn or not (is_accepted and turns.is_on_turn(state, seat))):
        now = use if is_accepted else [e.Use(seat, anyway=True)]
        just_now = _use(
            "use-exchange" if is_accepted else "use-anyway", _("No, I am using it now"), seat, now
        )
        question = _("Used {tile} in your last turn? Tap what you hold now.").format(tile=tile)
        return Page(status, question, tiles=since, others=(just_now, hold))
    if is_accepted and not is_useless(state, seat):
        is_due = view.rolls_lapsed or not why_not_yet(head, seat)
        choices = answers.those_that_apply(
            answers.use_and_keep(state, seat, use), answers.use_and_exchange(seat, use)
        )
        earlier = Choice(
            "last-turn", _("It was in my last turn"), Change(PlayerScreen(seat, in_last_turn=True))
        )
        return Page(
            status,
            _("Using {tile}?").format(tile=tile),
            tuple(choice._replace(primary=is_due) for choice in choices),
            others=(earlier, hold) if since else (hold,),
        )
    late = use if is_accepted else using_late(head, seat, view.rolls_lapsed)
    if view.rolls_lapsed and not is_accepted:
        next_turn = _use("use-anyway", _("My next turn has come: use it"), seat, late)
        return Page(status, _("Using {tile}?").format(tile=tile), (next_turn,), others=(hold,))
    if rolls_ago := late[0].rolls_ago:  # Hilda, on a call that nobody answered
        label = _("I used her on the {total}").format(total=open_roll(head.moment(rolls_ago).state).total)
        on_that_roll = _use("use-anyway", label, seat, late)._replace(primary=True)
        return Page(status, _("Did you take a card?"), (on_that_roll,), others=(hold,))
    anyway = _use("use-anyway", _("I used it anyway"), seat, late)
    return Page(
        status,
        _("Is the screen out of date?"),
        answers.those_that_apply(wake(state, seat), hold),
        others=(anyway,),
    )


def _status(view: View, seat: int, is_accepted: bool) -> str:
    state = view.state
    if not is_accepted:
        return why_not(state, seat, why_not_now(state, seat) or "not_your_turn")
    if is_useless(state, seat):
        return why_useless(state, seat)
    if not (can_use(state, seat) or can_begin_turn(state, seat)):
        return _("Use it when your turn comes.")
    later = None if view.rolls_lapsed else why_not_yet(view.head, seat)
    return later or advice(state, seat) or _("Can help now")


def _use(name: str, label: str, seat: int, use: Sequence[e.Event]) -> Choice:
    """A button that records the use, and then asks what became of the tile."""
    return Choice(name, label, tell(*use, then=answers.to_the_offer(seat)))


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
        choices["other"] = Choice(
            "since:other", _("None of these"), tell(use, then=answers.to_the_offer(seat))
        )
    return choices


def why_not(state: State, seat: int, code: str) -> str:
    """Why the tile cannot be used, in words. Sleep comes first, since it would hold without the others."""
    if not card(state, seat).asleep:
        return explain(Refusal(code, seat=seat, tile=state.player(seat).tile), state)
    if state.new_helper_wakes == "own_turn":
        return _("Asleep until your next turn")
    return _("Asleep until this turn is over")


def claims(state: State, seat: int) -> list[Choice]:
    """The buttons by which a player says that it is their turn."""
    labels: dict[e.TurnRoll, str] = {"next": _("I roll next")}
    if state.roll:
        labels["last"] = _("I rolled the {total}").format(total=state.roll.total)
    return [
        Choice(f"my-turn:{roll}", label, play(fixes.claim_turn(state, seat, roll), then=Home()))
        for roll, label in labels.items()
    ]
