"""Hilda's and Thorolf's calls: the only things that take the screen."""

from typing import NamedTuple

from companion.i18n import _
from companion.rules import board
from companion.rules import events as e
from companion.rules.play import can_use, open_roll
from companion.rules.prompts import Prompt, if_kept, prompts
from companion.rules.state import State
from companion.rules.tiles import HILDA, THOROLF
from companion.words.names import seat_name
from kivy_ui.presenters.board import map_for
from kivy_ui.presenters.intents import Choice, Focus, Open, Say, play, tell
from kivy_ui.presenters.places import BoardMap
from kivy_ui.presenters.table.advice import why_nothing
from kivy_ui.presenters.table.answers import exchange, keep, use_and_exchange, use_and_keep
from kivy_ui.presenters.table.seven import steps_of_a_seven


class Slots(NamedTuple):
    """A button keeps its place from call to call. One that does not apply leaves its place empty."""

    keep: Choice | None
    exchange: Choice
    other: Choice | None = None
    skip: Choice | None = None


class Call(NamedTuple):
    id: str
    seat: int
    name: str
    colour: e.Colour
    tile: str
    total: int
    question: str
    slots: Slots
    folded: Choice  # the button on its card
    body: str = ""
    steps: tuple[str, ...] = ()
    is_hint: bool = False  # it may not apply, so it waits on its card until it is tapped


def due_call(state: State) -> Call | None:
    """Hilda answers every total but 7, and Thorolf only that, so there is one at most."""
    if state.ended or not state.roll:
        return None
    if unanswered := if_kept(state):
        return _if_kept(state, unanswered[0])
    for kind, seat in prompts(state):
        if kind == "thorolf":
            return _thorolf(state, seat)
        if kind == "hilda":
            return _hilda(state, seat)
    # A Knight can go unentered, so with a board her holder keeps the hint whatever the board says.
    holder = state.holder(HILDA)
    if holder and can_use(state, holder) and not state.roll.declined:
        body = _("If the roll brought you nothing, Hilda gives you any 1 resource.")
        return _hint(call_for(state, holder, _("Blocked by the robber?"), _using_hilda(state, holder)), body)
    return None


def call_for(state: State, seat: int, question: str, slots: Slots) -> Call:
    player = state.player(seat)
    name = f"owes-{seat}" if player.owes else f"hilda-{seat}"
    label = _("Hilda calls") if player.tile == HILDA else _("Thorolf calls")
    folded = Choice(f"call:{name}", label, Focus(name), primary=True)
    total = open_roll(state).total
    return Call(
        name, seat, seat_name(state, seat), player.colour, player.tile, total, question, slots, folded
    )


def _hint(call: Call, body: str) -> Call:
    folded = Choice("call:blocked", _("Blocked?"), Focus("blocked"))
    return call._replace(id="blocked", body=body, folded=folded, is_hint=True)


def _using_hilda(state: State, seat: int) -> Slots:
    use = [e.Use(seat)]
    return Slots(use_and_keep(state, seat, use), use_and_exchange(seat, use))


def _hilda(state: State, seat: int) -> Call:
    slots = _using_hilda(state, seat)._replace(
        other=Choice("got-some", _("I got resources"), play(e.Produced(seat), then=_mend_board(state, seat))),
        skip=Choice("skip", _("Skip"), play(e.Decline(seat))),
    )
    if why := why_nothing(state, seat):
        call = call_for(state, seat, _("Take any 1 resource"), slots)
        return call._replace(body=f"{why} {_('Take it before anyone else uses a helper.')}")
    call = call_for(state, seat, _("Nothing from the {total}?").format(total=open_roll(state).total), slots)
    return call._replace(body=_("Hilda gives you any 1 resource, right now."))


def _thorolf(state: State, seat: int) -> Call:
    slots = Slots(keep(state, seat), exchange(state, seat), _robber(state))
    call = call_for(state, seat, _("You must use Thorolf"), slots)
    return call._replace(steps=steps_of_a_seven(state, with_thorolf=True))


def _if_kept(state: State, prompt: Prompt) -> Call:
    """The holder used the tile on an earlier roll, and has not said what became of it."""
    kind, seat = prompt
    kept = Choice("keep", _("I kept this helper"), tell(e.Flip(seat)), primary=True)
    slots = Slots(kept, exchange(state, seat)._replace(label=_("I exchanged"), note=""))
    if state.player(seat).tile == THOROLF:
        call = call_for(
            state, seat, _("Kept Thorolf? Then he acts now"), slots._replace(other=_robber(state))
        )
        return call._replace(steps=steps_of_a_seven(state, with_thorolf=True))
    body = _("If you kept her and the {total} brought you nothing, take any 1 resource.")
    call, body = (
        call_for(state, seat, _("Did you keep Hilda?"), slots),
        body.format(total=open_roll(state).total),
    )
    return _hint(call, body) if kind == "hilda_if_blocked" else call._replace(body=body)


def _robber(state: State) -> Choice | None:
    if not state.board or state.board.robber_known:
        return None
    return Choice("map", _("Move the robber"), Open(map_for(state, "robber")))


def _mend_board(state: State, seat: int) -> Say | None:
    """The holder collected, and the board said otherwise."""
    if not (state.board and state.roll and state.roll.harvest and board.has_built(state.board, seat)):
        return None
    if state.roll.harvest.blocked[seat - 1]:
        move = Choice("way-on", _("Move the robber"), Open(BoardMap("robber", seat)), primary=True)
        return Say(_("Then the robber must have moved."), move)
    add = Choice("way-on", _("Add it"), Open(BoardMap("build", seat)), primary=True)
    return Say(_("Then a building is missing from the board."), add)
