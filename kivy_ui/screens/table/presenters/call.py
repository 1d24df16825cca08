"""Hilda's and Thorolf's calls: the only things that take the screen. An unsure one asks what is missing."""

from typing import NamedTuple

from companion.i18n import _
from companion.rules import board
from companion.rules import events as e
from companion.rules.calls import Verdict, verdict
from companion.rules.play import open_roll
from companion.rules.state import State
from companion.rules.tiles import HILDA, THOROLF, TILES
from companion.words.names import helper_name, seat_name
from kivy_ui.intents import Choice, Focus, Open, Say, play, tell
from kivy_ui.parts.hexes import map_for
from kivy_ui.screens.board.places import BoardMap, HexEditor
from kivy_ui.screens.table.presenters.advice import why_nothing
from kivy_ui.screens.table.presenters.answers import (
    exchange,
    keep,
    use_and_exchange,
    use_and_keep,
    when_taken,
)
from kivy_ui.screens.table.presenters.robber import RobberAnswers, robber_answers
from kivy_ui.screens.table.presenters.seven import steps_with_thorolf
from kivy_ui.screens.table.presenters.taking import take


class Slots(NamedTuple):
    """A call's buttons by their fixed places. One that does not apply leaves its place empty."""

    keep: Choice | None = None
    exchange: Choice | None = None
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
    robber: RobberAnswers | None = None  # in place of the slots
    seats: tuple[Choice, ...] = ()  # the same


def open_call(state: State) -> Call | None:
    """The open roll's call.

    Hilda answers every total but 7, and Thorolf only that, so there is one at most.
    """
    if not (call := verdict(state)):
        return None
    match call.missing:
        case "robber":
            return _where_is_the_robber(state, call)
        case "kept":
            return _if_kept(state, call)
        case "taken":
            return _if_taken(state, call)
        case "turn":
            return _if_taken_earlier(state, call)
    return _thorolf(state, call) if call.tile == THOROLF else _hilda(state, call)


def call_for(state: State, call: Verdict, question: str, slots: Slots, name: str = "") -> Call:
    seat, player = call.seat, state.player(call.seat)
    name = name or (f"owes-{seat}" if player.owes else f"hilda-{seat}")
    label = _("Hilda calls") if call.tile == HILDA else _("Thorolf calls")
    folded = Choice(f"call:{name}", label, Focus(name), primary=True)
    total = open_roll(state).total
    return Call(name, seat, seat_name(state, seat), player.colour, call.tile, total, question, slots, folded)


def got_resources(total: int) -> Choice:
    """The button "I got resources", with no intent yet. Its note tells it from Skip."""
    return Choice("got-some", _("I got resources"), None, note=_("{total} is my number").format(total=total))


def _hilda(state: State, call: Verdict) -> Call:
    seat, total, use = call.seat, open_roll(state).total, [e.Use(call.seat)]
    other = got_resources(total)._replace(intent=play(e.Produced(seat), then=_mend_board(state, seat)))
    question = _("Nothing from the {total}?").format(total=total)
    body = _("Then you may take any 1 resource, right now.")
    if state.board and call.missing == "token":
        blank = Open(HexEditor(board.blank_hexes(state.board, seat)[0]))
        other = Choice("token", _("Enter its number"), blank)
        body = _("One of your hexes has no number yet. If you got nothing, you may take any 1 resource.")
    elif not call.missing and (why := why_nothing(state, seat)):
        question = _("You may take any 1 resource")
        body = f"{why} {_('Taking it uses Hilda: do it before anyone else uses a helper.')}"
    skip = Choice("skip", _("Skip"), play(e.Decline(seat)))
    slots = Slots(use_and_keep(state, seat, use), use_and_exchange(seat, use), other, skip)
    return call_for(state, call, question, slots)._replace(body=body)


def _thorolf(state: State, call: Verdict) -> Call:
    slots = Slots(keep(state, call.seat), exchange(state, call.seat), _move_the_robber(state))
    return call_for(state, call, _("You must use Thorolf"), slots)._replace(steps=steps_with_thorolf(state))


def _where_is_the_robber(state: State, call: Verdict) -> Call:
    if state.board:
        body = _("Tap his hex. If he blocks your {total}, Hilda can help.")
    else:
        body = _("Tap the number of yours that now pays nothing.")
    return call_for(state, call, _("Where is the robber?"), Slots())._replace(
        body=body.format(total=open_roll(state).total), robber=robber_answers(state, call.seat)
    )


def _if_kept(state: State, call: Verdict) -> Call:
    """The call for a holder who used the tile on an earlier roll, and has not said what became of it."""
    kept = Choice("keep", _("I kept this helper"), tell(e.Flip(call.seat)), primary=True)
    slots = Slots(kept, exchange(state, call.seat)._replace(label=_("I exchanged"), note=""))
    if call.tile == THOROLF:
        slots = slots._replace(other=_move_the_robber(state))
        asked = call_for(state, call, _("Kept Thorolf? Then he acts now"), slots)
        return asked._replace(steps=steps_with_thorolf(state))
    body = _("If you kept her and the {total} brought you nothing, you may take any 1 resource.")
    asked = call_for(state, call, _("Did you keep Hilda?"), slots)
    return asked._replace(body=body.format(total=asked.total))


def _if_taken(state: State, call: Verdict) -> Call:
    """The call for a seat that owes an exchange while this roll's helper lies on offer."""
    seat, name = call.seat, TILES[call.tile].name
    took = Choice("took", _("I took {tile}").format(tile=name), take(state, seat, call.tile), primary=True)
    another = exchange(state, seat)._replace(label=_("I took another"), note="")
    kept = Choice("keep", _("I kept {tile}").format(tile=helper_name(state, seat)), tell(e.Flip(seat)))
    slots = Slots(took, another, None if state.player(seat).moon else kept)
    body = _("You used {used} earlier.").format(used=helper_name(state, seat))
    asked = call_for(state, call, _("Did you take {tile}?").format(tile=name), slots)
    return asked._replace(body=f"{body} {_if_so(call)}")


def _if_taken_earlier(state: State, call: Verdict) -> Call:
    question = _("When did you take {tile}?").format(tile=TILES[call.tile].name)
    asked = call_for(state, call, question, Slots(*when_taken(state, call.seat)), "when-call")
    return asked._replace(body=if_it_was_earlier(call))


def if_it_was_earlier(call: Verdict) -> str:
    if call.tile == THOROLF:
        return _("If it was earlier, Thorolf is awake and acts on this 7.")
    return _("If it was earlier, Hilda calls on this roll.")


def _if_so(call: Verdict) -> str:
    if call.tile == THOROLF:
        return _("If you took Thorolf, he acts on this 7.")
    return _("If you took Hilda, she calls on this roll.")


def _move_the_robber(state: State) -> Choice | None:
    if not state.board or state.board.robber_known:
        return None
    return Choice("map", _("Move the robber"), Open(map_for(state, "robber")))


def _mend_board(state: State, seat: int) -> Say | None:
    """The offer to mend the board, when the holder collected and the board said otherwise."""
    if not (state.board and state.roll and state.roll.harvest and board.has_built(state.board, seat)):
        return None
    if state.roll.harvest.gains[seat - 1]:
        return None
    if state.roll.harvest.blocked[seat - 1]:
        move = Choice("way-on", _("Move the robber"), Open(BoardMap("robber", seat)), primary=True)
        return Say(_("Then the robber must have moved."), move)
    add = Choice("way-on", _("Add it"), Open(BoardMap("build", seat)), primary=True)
    return Say(_("Then a building is missing from the board."), add)
