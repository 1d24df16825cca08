"""What the line under the cards may have to ask."""

from collections.abc import Iterator

from companion.i18n import _
from companion.play import gestures
from companion.rules import board
from companion.rules import events as e
from companion.rules.calls import verdict
from companion.rules.state import State
from companion.rules.step import Step
from companion.rules.tiles import DIGUR, TILES, in_tile_order, printed_number
from companion.rules.turns import is_on_turn
from companion.words.names import seat_name, tile_names
from kivy_ui.intents import (
    Choice,
    Open,
    Say,
    play,
)
from kivy_ui.screens.board.places import BoardMap, HexEditor
from kivy_ui.screens.league.ending import ending
from kivy_ui.screens.table.presenters.answers import dismiss, rollers, those_that_apply
from kivy_ui.screens.table.presenters.board_camera import about_the_board
from kivy_ui.screens.table.presenters.line import Line
from kivy_ui.screens.table.presenters.robber import (
    holder_in_doubt,
    is_newly_in_doubt,
    is_off_the_map,
    pirate_moved,
    robber_answers,
)
from kivy_ui.screens.table.presenters.seven import is_being_settled, steps_of_a_seven
from kivy_ui.screens.table.presenters.sides import about_the_sides
from kivy_ui.screens.table.presenters.tower import about_setting_the_tower_up, about_the_tower
from kivy_ui.view import View


def questions(view: View) -> Iterator[Line]:
    """The open questions, most pressing first."""
    state = view.state
    yield from about_the_tower(view)
    yield from (of_the_camera := list(about_the_board(view)))
    if not any(line.hex for line in of_the_camera):
        yield from _where_is_the_robber(view)
    yield from _blank_hexes(state)
    if state.board and (builder := gestures.unbuilt_by_gregor(view.head)):
        yield _gregors_building(state, builder)
    if gestures.has_lost_count(view.head):
        yield _who_rolled_last(view.head)
    yield from _target_reached(state)
    if state.seafarers and state.board and not state.rolls and not board.first_desert(state.board.lands):
        yield from _digur_has_no_desert(state)
    yield from about_setting_the_tower_up(view)
    yield from about_the_sides(view)


def _where_is_the_robber(view: View) -> Iterator[Line]:
    """Ask for the robber, with a 7's steps or when a doubt is new. With a board it can be fetched later."""
    state, is_new = view.state, is_newly_in_doubt(view.head)
    steps = steps_of_a_seven(state) if is_being_settled(view.head) else ()
    title = _("Where did the robber go?") if steps else _("Where is the robber?")
    if is_off_the_map(state):
        choices, chip = those_that_apply(pirate_moved(state)), (_("Robber"), _("Where is it?"))
        is_aside = not steps and not (is_new and not verdict(state))
        yield Line("robber", title, "", choices, chip, steps, aside=is_aside, shows_map=True)
    elif is_new and (seat := holder_in_doubt(state)):
        body = _("Tap the number of yours that now pays nothing.")
        yield Line("robber", title, body, steps=steps, robber=robber_answers(state, seat))


def _blank_hexes(state: State) -> Iterator[Line]:
    """Ask for the numbers of blank hexes that somebody has built on."""
    blank = (
        [place for seat in state.seats for place in board.blank_hexes(state.board, seat)]
        if state.board
        else []
    )
    if blank:
        name = "blank-{},{}".format(*blank[0])
        enter = Choice("token", _("Enter its number"), Open(HexEditor(blank[0])), primary=True)
        title, chip = _("A hex with a building on it has no number"), (_("Hex"), _("Number?"))
        yield Line(name, title, "", (enter, dismiss(name, _("It has none"))), chip)


def _gregors_building(state: State, seat: int) -> Line:
    name = seat_name(state, seat)
    build = Choice("build", _("Build"), Open(BoardMap("build", seat)), primary=True)
    return Line(
        "gregor",
        _("{name}: what did Gregor build?").format(name=name),
        "",
        (build,),
        (name, _("Build")),
        seat=seat,
    )


def _digur_has_no_desert(state: State) -> Iterator[Line]:
    """Offer another tile in Digur's place. It looks random, and stays the same while the question stands."""
    boxed = [tile for tile in TILES if tile not in state.offer and not state.holder(tile)]
    drawn = [boxed[sum(map(printed_number, state.offer)) % len(boxed)]] if boxed else []
    offer = in_tile_order({*state.offer, *drawn} - {DIGUR})
    if DIGUR in state.offer and offer:
        words = (
            _("Put Digur (10) in the box, and lay out {tile} ({number}).")
            if drawn
            else _("Put Digur (10) in the box.")
        )
        moves = words.format(tile=tile_names(drawn), number=drawn and printed_number(drawn[0]))
        leave = Choice("box", _("Leave him out"), play(e.Offer(offer), then=Say(moves)), primary=True)
        choices = leave, dismiss("desert", _("Keep him"))
        yield Line(
            "desert", _("This map has no desert, so Digur cannot act."), "", choices, ("Digur", _("Choose"))
        )


def _who_rolled_last(head: Step) -> Line:
    choices = rollers(head)
    title, body = _("Who rolled last?"), _("Rolls matter again: enter every one.")
    return Line("whose-turn", title, body, choices, (_("Who rolled?"), _("Choose")))


def _target_reached(state: State) -> Iterator[Line]:
    """Ask whether the game is won, which it can be only in the winner's own turn."""
    on_turn = [seat for seat in state.seats if state.board and is_on_turn(state, seat)]
    for seat in on_turn:
        if (points := board.visible_points(state, seat)) >= state.target:
            name, line = seat_name(state, seat), f"won-{seat}-{points}"
            end = Choice("end", _("End the game"), ending(state, seat), primary=True)
            title = _("{name} has reached the target: {points}").format(name=name, points=points)
            yield Line(line, title, "", (end, dismiss(line, _("Play on"))), (name, _("End the game")))
