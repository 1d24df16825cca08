"""The rules' prompts as calls for the stage."""

from functools import partial
from typing import TYPE_CHECKING

from companion.i18n import _
from companion.play import gestures
from companion.rules import board, turns
from companion.rules import events as e
from companion.rules.prompts import Prompt, if_kept, prompts
from companion.rules.tiles import answers_rolls
from companion.words.names import helper_name, seat_name
from companion.words.narration import tell_prompt
from kivy_ui.presenters.advice import advice, why_nothing
from kivy_ui.presenters.call import Call, Choice
from kivy_ui.screens.board_map import BoardMap
from kivy_ui.screens.pickers import ExchangePicker

if TYPE_CHECKING:
    from kivy_ui.ui import Ui


def helper_calls(ui: "Ui") -> list[Call]:
    """One for each seat that has something due."""
    calls: dict[int, Call] = {}
    kept = if_kept(ui.state)
    for prompt in prompts(ui.state):
        if prompt.seat not in calls:
            catch = next((other for other in kept if other.seat == prompt.seat), None)
            calls[prompt.seat] = _if_kept(ui, catch) if catch else _call(ui, prompt)
    return list(calls.values())


def use_choices(ui: "Ui", seat: int, use: list[e.Event]) -> tuple[Choice, ...]:
    exchange = Choice("use-exchange", _("Use and exchange"), ui.answer(use, partial(_pick, ui, seat)), True)
    if ui.state.player(seat).moon:
        return (exchange,)
    return Choice("use-keep", _("Use and keep"), ui.answer([*use, e.Flip(seat)], ui.home), True), exchange


def owing_choices(ui: "Ui", seat: int) -> tuple[Choice, ...]:
    pick = partial(_pick, ui, seat)
    if ui.state.player(seat).moon:
        return (Choice("exchange", _("Moon side: pick a new helper"), pick, True),)
    keep = Choice("keep", _("Keep"), ui.answer([e.Flip(seat)], ui.home), True)
    return keep, Choice("exchange", _("Exchange"), pick, True)


def _pick(ui: "Ui", seat: int) -> None:
    ui.home(ExchangePicker(ui, seat))


def _call(ui: "Ui", prompt: Prompt) -> Call:
    state, (kind, seat) = ui.state, prompt
    name, tile = seat_name(state, seat), helper_name(state, seat)
    call = Call(f"{kind}-{seat}", tell_prompt(prompt, state), chip=(name, tile), seat=seat)
    if kind == "thorolf":
        return call._replace(
            id=f"owes-{seat}", body=_thorolf_body(), choices=owing_choices(ui, seat), urgent=True
        )
    if state.player(seat).owes:
        return _owing(ui, call, seat)
    choices = use_choices(ui, seat, gestures.using(ui.position.head, seat))
    if kind == "hilda":
        return _hilda(ui, call._replace(choices=choices, urgent=True), seat)
    if kind == "hilda_if_blocked":
        return blocked_hint(ui, seat)
    if kind == "up_next":
        turn = turns.turn_for_use(state, seat) or 0
        paired = turns.is_paired(state, turn)
        title = (
            _("{name}: {tile} can help in your paired turn")
            if paired
            else _("{name}: {tile} can help before you roll")
        )
        call = call._replace(title=title.format(name=name, tile=tile))
    return call._replace(body=advice(state, seat), choices=choices)


def blocked_hint(ui: "Ui", seat: int) -> Call:
    return Call(
        "blocked",
        _("{name}: blocked by the robber?").format(name=seat_name(ui.state, seat)),
        _("If the roll brought you nothing, Hilda gives you any 1 resource."),
        use_choices(ui, seat, [e.Use(seat)]),
        (_("Blocked by robber?"), _("Use Hilda")),
        seat,
        aside=True,
    )


def _thorolf_body() -> str:
    return (
        _("8+ resource cards: discard none. Fewer: take any 1.")
        + "\n"
        + _("Everyone else with 8+ still discards.")
    )


def _owing(ui: "Ui", call: Call, seat: int) -> Call:
    """An old choice waits on the card and beside the stage, until its player's turn comes round."""
    state, player = ui.state, ui.state.player(seat)
    recent = not state.roll or player.used_in >= state.roll.turn or turns.current_seat(state) == seat
    if player.moon:
        body = _("That was the moon side. Take a new helper from the offer.")
    else:
        body = _("Keep: turn it to the moon side for one more use. Exchange: take a new helper.")
    return call._replace(
        id=f"owes-{seat}",
        body=body,
        choices=owing_choices(ui, seat),
        chip=(call.chip[0], _("Must exchange") if player.moon else _("Keep or not?")),
        aside=not recent,
    )


def _hilda(ui: "Ui", call: Call, seat: int) -> Call:
    state = ui.state
    body = _("Hilda gives you any 1 resource, before other helpers act.")
    if why := why_nothing(state, seat):
        title = _("{name}: Hilda gives you any 1 resource").format(name=seat_name(state, seat))
        call, body = call._replace(title=title), why + " " + _("Take it before anyone else uses a helper.")
    got_some = Choice(
        "got-some", _("I got some"), ui.answer([e.Produced(seat)], partial(_mend_board, ui, seat))
    )
    skip = Choice("skip", _("Skip"), ui.answer([e.Decline(seat)]))
    return call._replace(body=body, choices=(*call.choices, got_some, skip))


def _mend_board(ui: "Ui", seat: int) -> None:
    """The holder collected, and the board said otherwise."""
    state = ui.state
    if not (state.board and state.roll and state.roll.harvest and board.has_built(state.board, seat)):
        return
    if state.roll.harvest.blocked[seat - 1]:
        ui.say(
            _("Then the robber must have moved."),
            _("Move the robber"),
            lambda: ui.open(BoardMap(ui, "robber")),
        )
    else:
        ui.say(
            _("Then a building is missing from the board."),
            _("Add it"),
            lambda: ui.open(BoardMap(ui, "build", seat)),
        )


def _if_kept(ui: "Ui", prompt: Prompt) -> Call:
    state, (kind, seat) = ui.state, prompt
    assert state.roll and answers_rolls(state.player(seat).tile)
    name, tile = seat_name(state, seat), helper_name(state, seat)
    if kind == "thorolf":
        title, body = _("{name}: if you kept Thorolf, he acts now"), _thorolf_body()
    else:
        title = _("{name}: if you kept Hilda, nothing from the {total}?")
        body = _("Say what became of her. If you kept her, she can give you any 1 resource.")
    choices = (
        Choice("keep", _("I kept this helper"), ui.answer([e.Flip(seat)]), True),
        Choice("exchange", _("I exchanged"), partial(_pick, ui, seat), True),
    )
    quiet = kind == "hilda_if_blocked"
    chip = (_("Blocked by robber?"), _("If you kept Hilda")) if quiet else (name, tile)
    title = title.format(name=name, total=state.roll.total)
    return Call("blocked" if quiet else f"owes-{seat}", title, body, choices, chip, seat, not quiet, quiet)
