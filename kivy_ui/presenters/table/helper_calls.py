"""The rules' prompts as calls for the stage."""

from companion.i18n import _
from companion.play import gestures
from companion.rules import board, turns
from companion.rules import events as e
from companion.rules.prompts import Prompt, if_kept, prompts
from companion.rules.state import State
from companion.rules.tiles import answers_rolls
from companion.rules.timeline import Step
from companion.words.names import helper_name, seat_name
from companion.words.narration import tell_prompt
from kivy_ui.presenters.intents import Choice, Home, Open, Say, play
from kivy_ui.presenters.places import BoardMap, ExchangePicker
from kivy_ui.presenters.table.advice import advice, why_nothing
from kivy_ui.presenters.table.call import Call


def helper_calls(head: Step) -> list[Call]:
    """One for each seat that has something due."""
    calls: dict[int, Call] = {}
    kept = if_kept(head.state)
    for prompt in prompts(head.state):
        if prompt.seat not in calls:
            catch = next((other for other in kept if other.seat == prompt.seat), None)
            calls[prompt.seat] = _if_kept(head.state, catch) if catch else _call(head, prompt)
    return list(calls.values())


def use_choices(state: State, seat: int, use: list[e.Event]) -> tuple[Choice, ...]:
    exchange = Choice("use-exchange", _("Use and exchange"), play(*use, then=_pick(seat)), True)
    if state.player(seat).moon:
        return (exchange,)
    return Choice("use-keep", _("Use and keep"), play(*use, e.Flip(seat), then=Home()), True), exchange


def owing_choices(state: State, seat: int) -> tuple[Choice, ...]:
    if state.player(seat).moon:
        return (Choice("exchange", _("Moon side: pick a new helper"), _pick(seat), True),)
    keep = Choice("keep", _("Keep"), play(e.Flip(seat), then=Home()), True)
    return keep, Choice("exchange", _("Exchange"), _pick(seat), True)


def _pick(seat: int) -> Home:
    return Home(ExchangePicker(seat))


def _call(head: Step, prompt: Prompt) -> Call:
    state, (kind, seat) = head.state, prompt
    name, tile = seat_name(state, seat), helper_name(state, seat)
    call = Call(f"{kind}-{seat}", tell_prompt(prompt, state), chip=(name, tile), seat=seat)
    if kind == "thorolf":
        return call._replace(
            id=f"owes-{seat}", body=_thorolf_body(), choices=owing_choices(state, seat), urgent=True
        )
    if state.player(seat).owes:
        return _owing(state, call, seat)
    choices = use_choices(state, seat, gestures.using(head, seat))
    if kind == "hilda":
        return _hilda(state, call._replace(choices=choices, urgent=True), seat)
    if kind == "hilda_if_blocked":
        return blocked_hint(state, seat)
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


def blocked_hint(state: State, seat: int) -> Call:
    return Call(
        "blocked",
        _("{name}: blocked by the robber?").format(name=seat_name(state, seat)),
        _("If the roll brought you nothing, Hilda gives you any 1 resource."),
        use_choices(state, seat, [e.Use(seat)]),
        (_("Blocked by robber?"), _("Use Hilda")),
        seat,
        aside=True,
        pinned=True,
    )


def _thorolf_body() -> str:
    return (
        _("8+ resource cards: discard none. Fewer: take any 1.")
        + "\n"
        + _("Everyone else with 8+ still discards.")
    )


def _owing(state: State, call: Call, seat: int) -> Call:
    """An old choice waits on the card and beside the stage, until its player's turn comes round."""
    player = state.player(seat)
    recent = not state.roll or player.used_in >= state.roll.turn or turns.current_seat(state) == seat
    if player.moon:
        body = _("That was the moon side. Take a new helper from the offer.")
    else:
        body = _("Keep: turn it to the moon side for one more use. Exchange: take a new helper.")
    return call._replace(
        id=f"owes-{seat}",
        body=body,
        choices=owing_choices(state, seat),
        chip=(call.chip[0], _("Must exchange") if player.moon else _("Keep or not?")),
        aside=not recent,
    )


def _hilda(state: State, call: Call, seat: int) -> Call:
    body = _("Hilda gives you any 1 resource, before other helpers act.")
    if why := why_nothing(state, seat):
        title = _("{name}: Hilda gives you any 1 resource").format(name=seat_name(state, seat))
        call, body = call._replace(title=title), why + " " + _("Take it before anyone else uses a helper.")
    got_some = Choice("got-some", _("I got some"), play(e.Produced(seat), then=_mend_board(state, seat)))
    skip = Choice("skip", _("Skip"), play(e.Decline(seat)))
    return call._replace(body=body, choices=(*call.choices, got_some, skip))


def _mend_board(state: State, seat: int) -> Say | None:
    """The holder collected, and the board said otherwise."""
    if not (state.board and state.roll and state.roll.harvest and board.has_built(state.board, seat)):
        return None
    if state.roll.harvest.blocked[seat - 1]:
        move = Choice("way-on", _("Move the robber"), Open(BoardMap("robber", seat)), True)
        return Say(_("Then the robber must have moved."), move)
    add = Choice("way-on", _("Add it"), Open(BoardMap("build", seat)), True)
    return Say(_("Then a building is missing from the board."), add)


def _if_kept(state: State, prompt: Prompt) -> Call:
    kind, seat = prompt
    assert state.roll and answers_rolls(state.player(seat).tile)
    name, tile = seat_name(state, seat), helper_name(state, seat)
    if kind == "thorolf":
        title, body = _("{name}: if you kept Thorolf, he acts now"), _thorolf_body()
    else:
        title = _("{name}: if you kept Hilda, nothing from the {total}?")
        body = _("Say what became of her. If you kept her, she can give you any 1 resource.")
    choices = (
        Choice("keep", _("I kept this helper"), play(e.Flip(seat)), True),
        Choice("exchange", _("I exchanged"), _pick(seat), True),
    )
    quiet = kind == "hilda_if_blocked"
    chip = (_("Blocked by robber?"), _("If you kept Hilda")) if quiet else (name, tile)
    title = title.format(name=name, total=state.roll.total)
    return Call(
        "blocked" if quiet else f"owes-{seat}", title, body, choices, chip, seat, not quiet, quiet, quiet
    )
