"""The game in words, newest first."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from companion.i18n import _
from companion.rules import events as e
from companion.rules import turns
from companion.rules.step import Step
from companion.words.names import seat_name
from companion.words.narration import state_after, tell
from kivy_ui.intents import Choice, Home, Open, play
from kivy_ui.parts.buttons import choice_button, quiet_button
from kivy_ui.parts.dice import token
from kivy_ui.parts.heading import corner, heading, pager
from kivy_ui.parts.tiles import face
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Scene
from kivy_ui.scene.theme import DULL_TOKEN, PLAYERS, SEVEN, TOKEN
from kivy_ui.screens.menu.places import History, RollEditor
from kivy_ui.screens.menu.roll_editor import recent_rolls
from kivy_ui.screens.registry import screen
from kivy_ui.screens.table.presenters.turn import rethrow
from kivy_ui.view import View

PER_PAGE = 7
INDENT = 40


class Moment(NamedTuple):
    words: str
    stands: bool
    go_back: Choice | None  # None: the game is here now
    change: Choice | None  # for one of the last rolls
    total: int | None  # of a roll
    tile: str | None  # that it is about
    colour: e.Colour | None  # of the player that it is about


@screen(History)
def draw(scene: Scene, view: View, place: History) -> None:
    every = gestures(view.snapshot.events)
    body = heading(scene, view, _("History"), reserve=420)
    pages, button = corner(scene, 420).right(250, 20)
    page = pager(scene, pages, place.page, History, len(every), PER_PAGE)
    if view.playing and (choice := rethrow(view.head)):
        choice_button(scene, button, choice, size=17)
    for row, moment in zip(body.rows(PER_PAGE), moments(view, every[page]), strict=False):
        _moment(scene, row, moment)


def _moment(scene: Scene, row: Rect, moment: Moment) -> None:
    theme = scene.theme
    button, row = row.right(140)
    if not moment.total:  # what happened in a turn is set in from its roll
        row = row.left(INDENT, 0)[1]
    scene.box(row, theme.panel if moment.stands else theme.edge, line=0 if moment.stands else 1)
    if moment.change and moment.change.intent:
        scene.target(moment.change.id, row, moment.change.intent)
        change, row = row.right(112)
        pencil, label = change.inset(8, 0).right(20, 4)
        scene.icon(pencil, icons.PENCIL, theme.soft)
        scene.text(label, moment.change.label, 17, theme.soft, align="right")
    stripe, words = row.inset(6, 4).left(8, 8)
    sign, words = words.left(words.h, 10)
    if moment.colour:
        scene.box(stripe, PLAYERS[moment.colour].fill, 4)
    if moment.total:
        token(
            scene, sign, moment.total, SEVEN if moment.total == 7 else TOKEN if moment.stands else DULL_TOKEN
        )
    elif moment.tile:
        face(scene, sign, moment.tile, faded=not moment.stands)
    scene.text(words, moment.words, 19, theme.ink if moment.stands else theme.soft)
    if moment.go_back:
        quiet_button(scene, button, moment.go_back)
    else:
        scene.text(button, _("You are here"), 17, theme.soft, align="centre")


def gestures(events: Sequence[e.Event]) -> list[list[int]]:
    """The events' indexes by gesture, newest first. Undo and redo show as what they did to the others.

    A run of taps that each set one thing anew, such as a player's numbers, is given by its last tap.
    """
    found: list[list[int]] = []
    for line, event in enumerate(events):
        if isinstance(event, e.Undo | e.Redo):
            continue
        if event.same_gesture and found:
            found[-1].append(line)
        elif found and found[-1] == [line - 1] and _sets_anew(events[line - 1], event):
            found[-1] = [line]
        else:
            found.append([line])
    return found[::-1]


def _sets_anew(earlier: e.Event, later: e.Event) -> bool:
    is_a_setting = isinstance(later, e.Numbers | e.Points | e.TurnMap | e.Options | e.End)
    return is_a_setting and type(earlier) is type(later) and e.seat_named(earlier) == e.seat_named(later)


def moments(view: View, page: list[list[int]]) -> list[Moment]:
    """The history's rows for one page.

    One that stands is told as the story now has it, which a late entry may have changed.
    """
    standing = {step.line: step for step in view.head.story()} | {
        step.line: step for step in _mends(view.head)
    }
    changeable = recent_rolls(view.head) if view.playing else []
    told = []
    for indexes in page:
        entered = [view.snapshot.positions[index].head for index in indexes]
        steps = [standing.get(step.line, step) for step in _worth_telling(entered)]
        words = " · ".join(tell(step.event, state_after(step.event, step)) for step in steps)
        if len(steps) == 2 and isinstance(steps[0].event, e.Knights):
            knight = _("{name} plays a Knight").format(name=seat_name(steps[0].state, steps[0].event.seat))
            words = " · ".join([knight, tell(steps[1].event, state_after(steps[1].event, steps[1]))])
        last = entered[-1]
        stands = last.line in standing
        go_back = Choice(f"rewind:{last.line}", _("Back to here"), play(e.Rewind(last.line), then=Home()))
        change = Choice(f"change:{entered[0].line}", _("Change"), Open(RollEditor(entered[0].line)))
        told.append(
            Moment(
                words if stands else _("Undone: {move}").format(move=words),
                stands,
                None if last is view.head else go_back,
                change if entered[0].line in changeable else None,
                *_signs(steps[0] if isinstance(steps[0].event, e.Knights) else steps[-1]),
            )
        )
    return told


def _worth_telling(gesture: list[Step]) -> list[Step]:
    """The steps of a gesture that get words. The taps that a missed roll moved get none."""
    first = gesture[0].event
    if isinstance(first, e.Start):
        return gesture[:1]
    return gesture[:2] if isinstance(first, e.Roll) else gesture[-2:]


def _mends(head: Step) -> Iterator[Step]:
    """The corrections that stand. They leave the story when it is played again, but count until undone."""
    step: Step | None = head
    while step:
        if isinstance(step.event, e.Correct | e.Rethrow | e.Strike):
            yield step
        step = step.before if isinstance(step.event, e.Rewind) else step.parent


def _signs(step: Step) -> tuple[int | None, str | None, e.Colour | None]:
    event, state = step.event, state_after(step.event, step)
    if isinstance(event, e.Thrown | e.Rethrow | e.Strike) and state.roll:
        return state.roll.total, None, state.player(turns.seat_of(state, state.roll.turn)).colour
    if not (seat := e.seat_named(event)):
        return None, None, None
    about_a_tile = isinstance(event, e.Use | e.Flip | e.Exchange | e.Hold | e.Decline)
    return None, state.player(seat).tile if about_a_tile else None, state.player(seat).colour
