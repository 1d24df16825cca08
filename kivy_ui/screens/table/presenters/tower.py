"""What the line under the cards may have to ask about the tower."""

from collections.abc import Iterator

from companion.devices.registry import source_named
from companion.i18n import _
from companion.rules import events as e
from companion.words.devices import doubt_words
from kivy_ui.intents import Choice, Dismiss, Open, in_order
from kivy_ui.screens.hardware.lone_number import answers, teaching, that_is_one_die
from kivy_ui.screens.hardware.places import Hardware
from kivy_ui.screens.table.presenters.answers import dismiss, those_that_apply
from kivy_ui.screens.table.presenters.line import Line
from kivy_ui.screens.table.presenters.seven import is_being_settled
from kivy_ui.view import View

OFFER_ROLLS = 3  # an offer of teaching that nobody answers is gone after so many


def about_the_tower(view: View) -> Iterator[Line]:
    """The questions about the tower.

    That on a lone number comes before any call, and then waits as a chip.
    """
    tower, thrown = view.status.tower, view.state.roll
    if tower.doubt and tower.doubt.cause != "late_die":  # that one has been put right
        one_die = (
            that_is_one_die(view, in_game=True) if tower.doubt.cause in ("impossible", "one_die") else None
        )
        teach = Choice("teach", _("Teach the tower"), teaching(view), primary=not one_die)
        choices = those_that_apply(
            one_die and one_die._replace(primary=True), teach, dismiss("misread", _("It is right"))
        )
        title, chip = _("Is the tower misread?"), (_("Tower"), _("Misread?"))
        yield Line("misread", title, doubt_words(tower.doubt), choices, chip, has_bright_chip=True)
    elif tower.bare_rolls and view.settings.serial.bare_numbers == "ask" and thrown and not thrown.dice:
        rolls = (step.event for step in view.head.story() if isinstance(step.event, e.Thrown))
        if not source_named(next(rolls).source).enters_itself:
            return
        was_asked = tower.bare_rolls > 1 and any(roll.source == "tower" for roll in rolls)
        title = _("The tower says {total}. Is that what the dice show?").format(total=thrown.total)
        chip = _("Tower: {total}").format(total=thrown.total), _("Is it right?")
        choices = answers(view, in_game=True)
        yield Line(
            "bare", title, "", choices, chip, urgent=not was_asked, aside=was_asked, has_bright_chip=True
        )


def about_setting_the_tower_up(view: View) -> Iterator[Line]:
    tower, state = view.status.tower, view.state
    if tower.link == "choose":
        choices = Choice("choose", _("Choose"), Open(Hardware()), primary=True), dismiss("tower", _("Later"))
        yield Line("tower", _("Which USB device is the tower?"), "", choices, (_("Tower"), _("Choose")))
    elif tower.state == "unread" and _is_teaching_on_offer(view):
        teach = Choice(
            "teach", _("Teach the tower"), in_order(Dismiss("unread"), teaching(view)), primary=True
        )
        choices = teach, dismiss("unread", _("Not now"))
        title, body = _("The app cannot read this tower yet"), _("Until then, tap each total below.")
        is_busy = is_being_settled(view.head) or any(player.owes for player in state.players)
        yield Line("unread", title, body, choices, (_("Tower"), _("Teach it")), aside=is_busy)


def _is_teaching_on_offer(view: View) -> bool:
    """Whether to offer teaching. It is offered once, and after that the status leads to it."""
    if not view.teaching_offered_at:
        return False
    game, rolls = view.teaching_offered_at
    return game == view.snapshot.game and view.state.rolls < rolls + OFFER_ROLLS
