"""What the screen knows and where the player is in it. It runs on the window's thread, without Kivy."""

import logging
import time
from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from companion.devices.buttons import ButtonDriver
from companion.devices.hub import Devices
from companion.errors import UserError
from companion.i18n import _, use_language
from companion.play.gestures import using_late
from companion.play.session import Job, Session, Snapshot
from companion.rules import events as e
from companion.rules.refusal import Refusal
from companion.rules.state import State
from companion.rules.summary import Summary
from companion.rules.timeline import Position
from companion.settings import Settings, save_settings, with_changes
from companion.words.refusals import TIMING, explain
from hardware.sound.speaker import Speaker
from kivy_ui.announcer import Announcer, is_new_roll, new_alerts
from kivy_ui.scene.scene import Action
from kivy_ui.screens.screen import Screen

log = logging.getLogger(__name__)


class Notice(NamedTuple):
    """A word to the table, until the next tap or move. A choice may offer the way on."""

    text: str
    choice: str = ""
    action: Action | None = None


class Ui:
    def __init__(
        self,
        session: Session,
        settings: Settings,
        config: Path,
        speaker: Speaker,
        post: Callable[[Job], None],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        """`post` runs a job on the window's thread, and then redraws."""
        self.session, self.settings, self.post, self.clock = session, settings, post, clock
        self.settings_faults: tuple[str, ...] = ()
        self.devices = Devices(settings, session.receive, lambda: post(self._follow_devices))
        self.announcer = Announcer(speaker, self.devices.driver(ButtonDriver), lambda: self.settings.sound)
        self.snapshot = session.snapshot()
        self.status = self.devices.status()
        self.stack: list[Screen] = []  # over the home screen
        self.notice: Notice | None = None
        self.rolled_away = False  # a roll came while another screen hid the table
        self.focus: str | None = None  # the call that a player brought to the stage
        self.dismissed: set[str] = set()
        self.troubles_read: set[str] = set()
        self.locked = False
        self.games: dict[int, Summary] = {}
        self.active_at = clock()  # the last tap or throw
        self.rolled_at = float("-inf")  # the last roll that came from elsewhere than this screen
        self._config = config
        self._remembered: dict[str, object] = {}
        self._recording = True
        session.listener = lambda snapshot: post(partial(self._follow_game, snapshot))
        self.announcer.follow(self.snapshot, self.snapshot)
        use_language(settings.screen.language)

    @property
    def position(self) -> Position:
        position = self.snapshot.position
        assert position, "this screen needs a game"
        return position

    @property
    def state(self) -> State:
        return self.position.head.state

    @property
    def playing(self) -> bool:
        return self.snapshot.position is not None and not self.state.ended

    def open(self, screen: Screen) -> None:
        self._show([*self.stack, screen])

    def back(self) -> None:
        self._show(self.stack[:-1])

    def home(self, *screens: Screen) -> None:
        self._show(list(screens))

    def do(self, job: Job, then: Action | None = None, *, seen: Snapshot | None = None) -> None:
        """Run a job on the game's thread. `then` runs here once its result is on screen."""
        self.session.do(job, seen=seen, then=partial(self.post, then) if then else None)

    def begin(self, gesture: Sequence[e.Event], then: Action) -> None:
        """Start a game. Throws count from this moment, although the screen changes a little later."""
        self._recording = True
        self.do(partial(self.session.inputs.begin, gesture), then)

    def play(self, *gesture: e.Event, then: Action | None = None) -> None:
        self.do(partial(self.session.game.submit, gesture), then)

    def edit(self, change: Callable[[State], e.Event]) -> None:
        """Submit a change to the state as it will be by then, so that quick taps add up."""
        game = self.session.game
        self.do(lambda: game.submit([change(game.timeline.state)]) if game.timeline else None)

    def answer(self, gesture: Sequence[e.Event], then: Action | None = None) -> Action:
        """An action that counts only for the game as it is on screen now."""
        return partial(self.do, partial(self.session.game.submit, gesture), then, seen=self.snapshot)

    def with_games(self, screen: Callable[["Ui"], Screen]) -> None:
        """Open a screen that needs the list of stored games."""
        self.do(self.read_games, lambda: self.open(screen(self)))

    def read_games(self) -> None:
        """On the game's thread."""
        self.games = self.session.game.summaries()

    def say(self, text: str, choice: str = "", action: Action | None = None) -> None:
        self.notice = Notice(text, choice, action)

    def change_settings(self, changes: dict[str, object], *, asked: bool = True) -> None:
        """They apply at once. That the file cannot be written is only told if a player `asked` for them."""

        def save() -> None:
            with nullcontext() if asked else suppress(UserError):
                save_settings(self._config, changes)

        try:
            self.settings = with_changes(self.settings, changes)
        except UserError as error:
            self.say(str(error))
            return
        use_language(self.settings.screen.language)
        self.devices.apply(self.settings)
        self.do(save)

    def recover(self) -> None:
        """Call this while handling an unexpected error."""
        log.exception("A screen failed")
        self.home()
        self.say(_("Something went wrong on that screen. The game is safe."))

    def _show(self, stack: list[Screen]) -> None:
        self.stack = stack
        self.rolled_away = self.rolled_away and bool(stack)
        recording = all(screen.records_rolls() for screen in stack)
        if recording != self._recording:
            self._recording = recording
            self.do(partial(self.session.inputs.set_recording, recording))

    def _follow_game(self, after: Snapshot) -> None:
        before, self.snapshot = self.snapshot, after
        if after.position is not before.position:
            self.notice = self.focus = None
            self.announcer.follow(before, after)
        elif after.doubt != before.doubt:
            self.focus = None
            self.announcer.follow(before, after)
        if after.timeline is not before.timeline:
            self.dismissed.clear()
        if (after.position, after.doubt, after.unrecorded) != (
            before.position,
            before.doubt,
            before.unrecorded,
        ):
            self.active_at = self.clock()
        if after.unrecorded and after.unrecorded != before.unrecorded and self.playing:
            self.announcer.ask()  # a screen that was left open must not swallow a game's rolls unheard
        if is_new_roll(before, after):
            self._follow_roll(before, after)
        if not all(screen.applies() for screen in self.stack):
            self._show([screen for screen in self.stack if screen.applies()])
        if after.refused:
            self._refused(after.refused)

    def _follow_roll(self, before: Snapshot, after: Snapshot) -> None:
        if self.position.head.event.source not in ("touch", "app"):
            self.rolled_at = self.clock()
        if self.status.half_roll:  # the devices' own news would come a frame or more later
            self._follow_devices()
        self.rolled_away = bool(self.stack)
        if new_alerts(before, after) and not any(screen.holds_work for screen in self.stack):
            self.home()

    def _refused(self, refused: Refusal | UserError) -> None:
        if isinstance(refused, UserError):
            self.say(str(refused))
            return
        why = explain(refused, self.state if self.snapshot.position else None)
        seat = refused.facts.get("seat")
        if refused.code == "moon_must_exchange":
            self.focus = f"owes-{seat}"
        elif refused.code in TIMING and isinstance(seat, int):
            self.say(why, _("Record it anyway"), self.answer(using_late(self.state, seat)))
        else:
            self.say(why)

    def _follow_devices(self) -> None:
        before, self.status = self.status, self.devices.status()
        if self.status.half_roll != before.half_roll or self.status.buttons.pressed:
            self.active_at = self.clock()
        if self.status.remember and self.status.remember != self._remembered:
            self._remembered = self.status.remember
            self.change_settings(dict(self.status.remember), asked=False)
