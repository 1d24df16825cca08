"""The answers to "The tower says 4. Is that what the dice show?", and what each does to the game."""

from itertools import takewhile

from companion.devices.lone_numbers import LoneThrow
from companion.i18n import _
from companion.play.commands import Settle
from companion.rules import events as e
from companion.rules.step import Step
from kivy_ui.intents import (
    ChangeSettings,
    Choice,
    HoldDie,
    Home,
    Open,
    Say,
    Send,
    in_order,
    play,
)
from kivy_ui.scene.scene import Intent
from kivy_ui.screens.hardware.places import Hardware, Teaching
from kivy_ui.view import View


def answers(view: View, *, in_game: bool) -> tuple[Choice, ...]:
    """The question's buttons. `in_game` says that the number became a roll, and was not only tried out."""
    right, wrong = (ChangeSettings({"serial.bare_numbers": answer}) for answer in ("right", "wrong"))
    if in_game:
        to_teach = teaching(view, _("That roll is taken back. Tap its total when you are done here."))
        no = Choice("no", _("No"), in_order(wrong, play(e.Strike()), to_teach))
    else:
        no = Choice("no", _("No"), in_order(wrong, teaching(view)))
    if one_die := that_is_one_die(view, in_game=in_game):
        return Choice("yes", _("Yes, the total"), right), one_die, no
    return Choice("yes", _("Yes"), right, primary=True), no


def that_is_one_die(view: View, *, in_game: bool) -> Choice | None:
    """The answer that pairs numbers up from now on, and also those that were just taken for totals."""
    throws = list(view.status.tower.as_single_dice)
    if not throws:
        return None
    mended = _still_mendable(view.head, throws) if in_game else throws[-1:]
    waiting = mended[-1].dice[0] if mended and len(mended[-1].dice) == 1 else None
    strikes = [e.Strike()] * sum(throw.rolls for throw in mended)
    rolls = [e.Roll((throw.dice[0], throw.dice[1])) for throw in mended if len(throw.dice) == 2]
    lone_totals = sum(map(_is_a_lone_total, view.head.rolls())) if view.playing else 0
    say = None if waiting else Say(_("Two numbers now make one roll."))
    if lone_totals > (len(strikes) if in_game else 0):
        say = Say(_("Two numbers now make one roll. Check the earlier ones under Menu > History."))
    intent = in_order(
        ChangeSettings({"serial.single_number": "die", "serial.bare_numbers": "right"}),
        HoldDie(waiting) if waiting else None,
        play(*strikes, *rolls, then=say) if in_game and (strikes or rolls) else say,
        None if in_game else dropping_trial_throws(view),
    )
    return Choice("one-die", _("That is one die"), intent)


def _still_mendable(head: Step, throws: list[LoneThrow]) -> list[LoneThrow]:
    """The last throw, if its rolls are the game's last, and earlier ones with no other move after them."""
    standing = len(list(takewhile(_is_a_lone_total, head.rolls())))
    untouched = sum(isinstance(step.event, e.Roll) for step in takewhile(_is_a_lone_total, head.story()))
    *earlier, last = throws
    if last.rolls > standing:
        return []
    mended = [last]
    for throw in reversed(earlier):
        if len(throw.dice) == 1 or throw.rolls + sum(later.rolls for later in mended) > untouched:
            break
        mended.insert(0, throw)
    return mended


def _is_a_lone_total(step: Step) -> bool:
    return isinstance(step.event, e.Thrown) and step.event.source == "tower" and not step.event.dice


def dropping_trial_throws(view: View) -> Intent | None:
    last_throw = view.snapshot.left_out
    return Send(Settle(last_throw, "dismiss_all")) if last_throw else None


def teaching(view: View, remark: str = "") -> Intent:
    """Open the teaching over the Hardware screen, so that its throws stay out of the game."""
    return in_order(Home(Hardware()), Open(Teaching(remark=remark)))
