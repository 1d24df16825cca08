"""One of the last rolls: correct it, strike it out, or put a missed one before it."""

from itertools import islice
from typing import NamedTuple

from companion.i18n import _
from companion.play.moves import InsertRoll
from companion.rules import events as e
from companion.rules.play import open_roll
from companion.rules.step import Step
from companion.words.narration import tell
from kivy_ui.intents import Choice, Home, Send, play
from kivy_ui.parts.buttons import choice_button
from kivy_ui.parts.dice import token
from kivy_ui.parts.heading import heading
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Scene
from kivy_ui.scene.theme import SEVEN, TOKEN
from kivy_ui.screens.menu.places import RollEditor
from kivy_ui.screens.registry import screen
from kivy_ui.view import View


class RollQuestion(NamedTuple):
    title: str
    total: int
    corrections: list[Choice]
    insertions: list[Choice]
    strike: Choice


def _is_recent(view: View, place: RollEditor) -> bool:
    return view.playing and place.line in recent_rolls(view.head)


@screen(RollEditor, stays_open=_is_recent)
def draw(scene: Scene, view: View, place: RollEditor) -> None:
    asked = roll_question(view, place)
    body = heading(scene, view, asked.title)
    top, wrong, missed = body.rows((1, 1.1, 1.1), 14)
    disc, beside = top.left(top.h, 16)
    token(scene, disc.inset(6), asked.total, SEVEN if asked.total == 7 else TOKEN)
    choice_button(scene, beside.centred(beside.w, 68).left(240)[0], asked.strike)
    _totals(scene, wrong, _("It was another total"), asked.corrections)
    _totals(scene, missed, _("A roll is missing before it"), asked.insertions)


def _totals(scene: Scene, rect: Rect, caption: str, choices: list[Choice]) -> None:
    words, row = rect.top(40)
    scene.text(words.inset(4, 0), caption, 22, bold=True)
    for cell, choice in zip(row.columns(len(choices)), choices, strict=True):
        choice_button(scene, cell, choice, size=26)


def recent_rolls(head: Step) -> list[int]:
    """The lines of the rolls that can still be changed, newest first."""
    return [roll.line for roll in islice(head.rolls(), e.MOST_ROLLS_AGO)]


def roll_question(view: View, place: RollEditor) -> RollQuestion:
    later = recent_rolls(view.head).index(place.line)  # how many rolls have come since
    state = view.head.moment(later).state
    total = open_roll(state).total

    def correction(other: int) -> Choice:
        correct = play(e.Correct(total=other, rolls_ago=later or None), then=Home())
        return Choice(f"correct:{other}", str(other), None if other == total else correct)

    def insertion(other: int) -> Choice:
        return Choice(f"insert:{other}", str(other), Send(InsertRoll(other, later + 1), Home()))

    strike = Choice("strike", _("Strike it out"), play(e.Strike(rolls_ago=later or None), then=Home()))
    totals = range(2, 13)
    return RollQuestion(
        tell(e.Roll(), state), total, list(map(correction, totals)), list(map(insertion, totals)), strike
    )
