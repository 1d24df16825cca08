"""Carries intents out, and follows the game. It runs on the window's thread, without Kivy."""

import logging
from typing import Any, NamedTuple

from msgspec.structs import replace

from companion.app import App
from companion.errors import UserError
from companion.i18n import _
from companion.play.aim import Aim, other_game
from companion.play.commands import Begin, Command, Restore, SetRecording
from companion.play.gestures import may_have_lapsed
from companion.play.late_taps.uses import using_late
from companion.play.moves import DroppingConflicts, Move
from companion.play.news import calls_anew, is_new_roll, new_call, new_doubts, new_events
from companion.play.shelf_commands import KeepSketch
from companion.play.snapshot import Snapshot
from companion.rules.late import changes_the_past
from companion.rules.refusal import Refusal
from companion.store.backup.layout import Backup
from companion.store.shelf import Sketch
from companion.words.catching_up import consequences
from companion.words.refusals import TIMING, explain
from kivy_ui import intents as i
from kivy_ui.draft import Draft
from kivy_ui.intents import ChangeSettings, Say, Send, in_order
from kivy_ui.navigation import (
    is_setting_up,
    listens_to_every_pin,
    records_rolls,
    shows_camera,
    wish_for_the_board,
)
from kivy_ui.parts.troubles import troubles
from kivy_ui.place import Place
from kivy_ui.scene.scene import Intent
from kivy_ui.screens.board.sketch import sketch_on_show
from kivy_ui.screens.hardware.places import FirstCheck, Hardware, StickScreen, Teaching
from kivy_ui.screens.menu.places import Troubles
from kivy_ui.screens.registry import screen_of
from kivy_ui.screens.table.places import Table
from kivy_ui.screens.table.presenters.answers import exchange
from kivy_ui.screens.table.presenters.call import Call
from kivy_ui.screens.table.presenters.clock import last_played, turn_seconds
from kivy_ui.screens.table.presenters.player import why_not
from kivy_ui.screens.table.presenters.stage import needs_the_screen, stage
from kivy_ui.view import LAYOUT, View

log = logging.getLogger(__name__)
MOST_CONSEQUENCES = 2  # of a late entry; more would not be read
CALL_SECONDS = 20.0  # an unanswered call has the screen for this long
# A screen that counts no throws is forgotten after this long with no tap, if they come at a game's pace.
LEFT_OPEN_SECONDS, SHORTEST_TURN_SECONDS = 90.0, 15.0


class _Awaited(NamedTuple):
    send: i.Send
    aim: Aim
    walked: int  # `Controller._walked` when it was sent


class Controller:
    def __init__(self, app: App, settings_faults: tuple[str, ...] = ()) -> None:
        self.app = app
        self.view = View(app.snapshot, app.settings, app.status, settings_faults, app.can_shut_down())
        self.active_at = app.clock()  # the last tap or throw
        self.surprised_at = float("-inf")  # the last change that came from elsewhere than this screen
        self._tapped_at = app.clock()
        self._called_at = app.clock()  # since when the call has had the screen
        self._awaited: dict[int, _Awaited] = {}
        self._walked = 0  # how often a player has gone to another screen
        self._recording = True
        self._sketch: Sketch | None = None  # as last on show
        self.change(last_played=last_played(app.snapshot))
        self.look_around()
        if troubles(self.view):
            self.change(stack=(Troubles(),))

    def change(self, **fields: Any) -> None:
        self.view = self.view._replace(**fields)

    def tap(self, intent: Intent, aim: Aim) -> None:
        """Carry out a tap's intent. `aim` is the game as it was on screen."""
        stack, self._tapped_at = self.view.stack, self.app.clock()
        self.change(notice=None)
        self.do(intent, aim)
        self._walked += [type(place) for place in stack] != [type(place) for place in self.view.stack]

    def do(self, intent: Intent, aim: Aim | None = None) -> None:
        self._do(intent, aim or self.view.snapshot.aim)
        self._tidy()

    def catch_up(self) -> None:
        """Follow whatever the game and the devices have to tell."""
        while self.app.take_snapshot():
            self._follow_game(self.view.snapshot, self.app.snapshot)
            self._tidy()
        self._follow_job()
        self.app.read_devices()
        before, status = self.view.status, self.app.status
        if status is not before:
            self.change(status=status, settings=self.app.settings)
            if status.half_roll != before.half_roll or any(report.is_touched() for report in status.reports):
                self.active_at = self.app.clock()
            if on_devices := screen_of(self.view.place).on_devices:
                self.do(on_devices(self.view, self.view.place))
            self._offer_teaching()

    def fold_unanswered_call(self) -> bool:
        """Fold a call away once its time is up, and say whether it did. Call this every second."""
        view, now = self.view, self.app.clock()
        if now - self._called_at < CALL_SECONDS and not view.stack:
            return False
        self._called_at = now
        shown = stage(view).shown if isinstance(view.place, Table) else None
        if isinstance(shown, Call):
            self.do(i.PutAside(shown.id))
            self.surprised_at = now
        return isinstance(shown, Call)

    def look_around(self) -> bool:
        """Read what changes with no news of it, and say whether anything has. Call this every second."""
        before, app = self.view, self.app
        sticks = app.sticks() if isinstance(before.place, StickScreen) else before.sticks
        is_heard = isinstance(before.place, Hardware | FirstCheck)
        cards, has_played = (
            (app.sound_cards(), app.has_played()) if is_heard else (before.sound_cards, before.has_played)
        )
        play_seconds = before.snapshot.play_clock.seconds(app.clock())
        has_lapsed = before.playing and may_have_lapsed(before.head, play_seconds)
        now = {
            "turn_seconds": turn_seconds(before, app.clock()),
            "sticks": sticks,
            "sound_cards": cards,
            "has_played": has_played,
            "rolls_lapsed": has_lapsed,
        }
        is_followed = app.jobs.job is before.job
        is_on_show = any(isinstance(place, StickScreen | Hardware) for place in before.stack)
        has_new_stick = any(stick not in before.sticks for stick in sticks)
        if is_followed and (has_new_stick or not is_on_show):
            app.jobs.forget()
        if all(getattr(before, name) == value for name, value in now.items()):
            return False
        self.change(**now)
        return True

    def recover(self) -> None:
        """Log an unexpected error, and return to the table. Call this while handling it."""
        log.exception("A screen failed")
        self.change(
            stack=(), covered=(), notice=i.Say(_("Something went wrong on that screen. The game is safe."))
        )
        self._keep_recording_in_step()
        self.app.listen_to_every_pin(False)

    def _do(self, intent: Intent, aim: Aim, *, may_navigate: bool = True) -> None:
        view = self.view
        match intent:
            case i.InOrder(intents):
                for part in intents:
                    self._do(part, aim, may_navigate=may_navigate)
            case i.Navigation() if not may_navigate:
                pass
            case i.Open(place) | i.Home(Place() as place) if _is_of_another_game(place, aim, view):
                self.change(notice=i.Say(str(other_game())))
            case i.Open(Teaching(mark=None) as place):
                self.change(stack=(*view.stack, replace(place, mark=view.status.tower.mark)))
            case i.Open(place):
                self.change(stack=(*view.stack, place))
            case i.Back():
                self.change(stack=view.stack[:-1])
            case i.Home(place):
                self.change(stack=(place,) if place else ())
            case i.Change(place):
                if type(place) is type(view.place):
                    self.change(stack=(*view.stack[:-1], place))
            case i.Send():
                self._send(intent, aim)
            case i.Say():
                self.change(notice=intent)
            case i.Focus(call):
                self.change(focus=call, put_aside=view.put_aside - {call}, dismissed=view.dismissed - {call})
                self._called_at = self.app.clock()
            case i.PutAside(call):
                self.change(focus=None, put_aside=view.put_aside | {call})
            case i.Dismiss(name):
                self.change(dismissed=view.dismissed | {name})
            case i.MarkRead(names):
                self.change(reports_read=view.reports_read | names)
            case i.Redraft(draft):
                self.change(draft=draft)
            case i.FaceTheOtherSide():
                self.change(was_tapped_from_afar=not view.was_tapped_from_afar)
            case i.Lock():
                self.change(locked=True, stack=(), covered=())
            case _:
                try:
                    self._ask_the_app(intent)
                except UserError as error:
                    self.change(notice=i.Say(str(error)))

    def _ask_the_app(self, intent: Intent) -> None:
        app = self.app
        match intent:
            case i.ChangeSettings(changes):
                app.change_settings(changes)
                self.change(settings=app.settings)
            case i.HoldDie(face):
                app.hold_die(face)
            case i.Examine():
                app.examine()
            case i.CopyToStick(stick, game):
                app.copy_to(stick, game)
            case i.ListBackups(stick):
                app.list_backups(stick)
            case i.FetchBackup(stick, name):
                app.fetch_backup(stick, name)
            case i.TrySound(speech=True) if not app.can_speak():
                self.change(notice=i.Say(_("Speech needs the espeak-ng package.")))
            case i.TrySound():
                app.announcer.call(False, "Hilda")
            case i.TryOutputs():
                app.test_outputs()
            case i.ShutDown():
                asked = app.shut_down()
                text = _("Shutting down…") if asked else _("The Pi could not be shut down from here.")
                self.change(notice=i.Say(text))

    def _send(self, send: i.Send, aim: Aim) -> None:
        """Send a command, unless the same one is still waiting for the game."""
        repeated = any((awaited.send, awaited.aim) == (send, aim) for awaited in self._awaited.values())
        if send.command.adds_up or not repeated:
            self._awaited[self.app.session.send(send.command, aim)] = _Awaited(send, aim, self._walked)
            self._recording = self._recording or isinstance(send.command, Begin)

    def _is_awaited(self, kind: type[Command]) -> bool:
        return any(isinstance(awaited.send.command, kind) for awaited in self._awaited.values())

    def _tidy(self) -> None:
        self._uncover()
        stack = tuple(place for place in self.view.stack if screen_of(place).stays_open(self.view, place))
        self.change(stack=stack, rolled_away=self.view.rolled_away and bool(stack))
        self._keep_recording_in_step()
        self.app.show_camera(shows_camera(self.view))
        self.app.wish_for_the_board(wish_for_the_board(self.view))
        self.app.listen_to_every_pin(listens_to_every_pin(self.view))
        self._offer_teaching()
        self._keep_sketch()
        self._follow_job()
        self.look_around()

    def _offer_teaching(self) -> None:
        """Note the first moment at which the table can show that its tower is not understood."""
        view = self.view
        if (
            view.status.tower.has_unread_throws
            and view.playing
            and not (view.stack or view.teaching_offered_at)
        ):
            self.change(teaching_offered_at=(view.snapshot.game, view.state.rolls))

    def _cover(self) -> None:
        """Put the table over whatever is open."""
        view = self.view
        self.change(
            stack=(),
            covered=(*(place for place in view.covered if place not in view.stack), *view.stack),
            covered_was_turned=view.is_turned if view.stack else view.covered_was_turned,
            dismissed=view.dismissed | {LAYOUT},
        )

    def _uncover(self) -> None:
        """Bring back what was open, once the table has nothing more to ask."""
        view = self.view
        if view.covered and not view.stack and not needs_the_screen(view):
            self.change(
                stack=view.covered, covered=(), rolled_away=True, was_tapped_from_afar=view.covered_was_turned
            )

    def _must_be_seen(self, before: Snapshot, after: Snapshot) -> bool:
        """Whether the dice have brought a call or a question. One that a tap brings can wait."""
        kinds = {doubt.kind for doubt in new_doubts(before, after)}
        if "meanwhile" in kinds:
            now = self.app.clock()
            is_left_open = now - self._tapped_at >= LEFT_OPEN_SECONDS and not is_setting_up(self.view)
            return (
                self.view.state.rolls > 0 and is_left_open and now - self.active_at >= SHORTEST_TURN_SECONDS
            )
        is_from_the_dice = is_new_roll(before, after) or after.outcome.ticket is None
        return is_from_the_dice and bool(new_call(before, after) or kinds & {"fell", "toppled"})

    def _follow_job(self) -> None:
        before, job = self.view.job, self.app.jobs.job
        if job is not before:
            self.change(job=job)
            if job and job.backup:
                self._do(_restoring(job.backup), self.view.snapshot.aim)

    def _keep_sketch(self) -> None:
        sketch = sketch_on_show(self.view)
        if sketch and sketch != self._sketch:
            self.app.session.send(KeepSketch(sketch), self.view.snapshot.aim)
        self._sketch = sketch

    def _keep_recording_in_step(self) -> None:
        """Tell the session whether throws count. They do from the tap on Begin, before the screen changes."""
        recording = self._is_awaited(Begin) or records_rolls(self.view)
        if recording != self._recording:
            self._recording = recording
            self.app.session.send(SetRecording(recording), self.view.snapshot.aim)

    def _follow_game(self, before: Snapshot, after: Snapshot) -> None:
        self.change(snapshot=after)
        moved, must_be_seen = after.position is not before.position, self._must_be_seen(before, after)
        if moved:
            self.change(notice=None, last_played=last_played(after) if after.game != before.game else None)
        if moved or after.doubts != before.doubts:
            self.change(focus=None)
            if after.outcome.ticket is None:
                self.surprised_at = self.app.clock()
        if moved or (after.doubts, after.unrecorded) != (before.doubts, before.unrecorded):
            self.active_at = self.app.clock()
        if moved and calls_anew(before, after):
            self.change(put_aside=frozenset())
            self._called_at = self.app.clock()
        if after.game != before.game:
            stack = tuple(place for place in self.view.stack if place.outlives_game)
            self.change(stack=stack, covered=(), dismissed=frozenset(), draft=Draft(), rolled_away=False)
        if is_new_roll(before, after):
            # A throw that the table counts shows that the hardware is no longer being tried out.
            is_forgotten = any(isinstance(place, Hardware) for place in self.view.covered)
            self.change(rolled_away=True, covered=() if is_forgotten else self.view.covered)
        if must_be_seen:
            self._cover()
        if before.position and after.position and any(map(changes_the_past, new_events(before, after))):
            said = consequences(before.position.head, after.position.head)[:MOST_CONSEQUENCES]
            self.change(notice=i.Say(" ".join(said)) if said else None)
        self._follow_outcome(after)

    def _follow_outcome(self, snapshot: Snapshot) -> None:
        ticket, refused = snapshot.outcome
        awaited = self._awaited.pop(ticket or 0, None)
        if refused:
            self._do(self._answer_to(refused, awaited and awaited.send), snapshot.aim)
        elif awaited and awaited.send.then:
            # A player who has gone elsewhere in the meantime is not fetched back.
            self._do(awaited.send.then, snapshot.aim, may_navigate=awaited.walked == self._walked)

    def _answer_to(self, refused: Refusal | UserError, sent: i.Send | None) -> Intent:
        if isinstance(refused, UserError):
            return i.Say(str(refused))
        view, seat = self.view, refused.facts.get("seat")
        why = explain(refused, view.state if view.has_game else None)
        if refused.code == "moon_must_exchange" and isinstance(seat, int):
            return i.Say(why, exchange(view.state, seat)._replace(id="way-on"))
        if (
            refused.code in ("late_conflicts", "correction_conflicts")
            and sent
            and isinstance(sent.command, Move)
        ):
            dropping = i.Send(DroppingConflicts(sent.command), sent.then)
            choice = i.Choice(
                "way-on", _("Enter it anyway"), dropping, primary=True, note=_("and drop that tap")
            )
            return i.in_order(i.Home(), i.Say(why, choice))
        if refused.code in TIMING and isinstance(seat, int):
            why = why_not(view.state, seat, refused.code)
            anyway = i.tell(*using_late(view.head, seat, view.rolls_lapsed))
            return i.Say(why, i.Choice("way-on", _("Record it anyway"), anyway, primary=True))
        return i.Say(why)


def _is_of_another_game(place: Place, aim: Aim, view: View) -> bool:
    return not place.outlives_game and aim.game != view.snapshot.aim.game


def _restoring(backup: Backup) -> Intent:
    settings = ChangeSettings(backup.settings) if backup.settings else None
    return Send(
        Restore(backup), in_order(settings, Say(_("Restored: whatever was missing here has been added.")))
    )
