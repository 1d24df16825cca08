"""All that a screen may know."""

from datetime import date
from typing import NamedTuple

from companion.devices.status import DeviceStatus
from companion.jobs.background_job import BackgroundJob
from companion.jobs.stick import Stick
from companion.play.snapshot import Snapshot
from companion.rules.state import State
from companion.rules.step import Step
from companion.rules.timeline import Position
from companion.settings import Settings
from kivy_ui.draft import Draft
from kivy_ui.intents import Say
from kivy_ui.place import Place
from kivy_ui.screens.league.places import GameOver
from kivy_ui.screens.setup.places import Seating
from kivy_ui.screens.table.places import Layout, Table

LAYOUT = "layout"  # once that is dismissed, a game that was put away shows its table


class View(NamedTuple):
    snapshot: Snapshot
    settings: Settings
    status: DeviceStatus
    settings_faults: tuple[str, ...] = ()
    can_shut_down: bool = False
    stack: tuple[Place, ...] = ()  # over the home screen
    covered: tuple[Place, ...] = ()  # what was open when a call came. It comes back afterwards.
    was_tapped_from_afar: bool = False  # the last tap was on something that faces the far side
    covered_was_turned: bool = False
    draft: Draft = Draft()
    notice: Say | None = None
    focus: str | None = None  # the call that a player brought to the stage
    put_aside: frozenset[str] = frozenset()  # calls, for this roll
    dismissed: frozenset[str] = frozenset()  # calls, in this game
    reports_read: frozenset[str] = frozenset()
    locked: bool = False
    rolled_away: bool = False  # a roll came while another screen hid the table
    rolls_lapsed: bool = False  # the table may have stopped entering rolls
    last_played: date | None = None  # set from when an old game is opened until its next move
    turn_seconds: int | None = None  # None unless the turn clock is on show
    panel_rotation: int = 0  # what the panel needs, if no rotation is set
    teaching_offered_at: tuple[int, int] | None = None  # the game and its count of rolls, once it has been
    sound_cards: tuple[str, ...] = ()  # these three are looked up only while a screen shows them
    has_played: bool | None = None  # the last sound that was tried
    sticks: tuple[Stick, ...] = ()
    job: BackgroundJob | None = None  # the last one, running or done

    @property
    def rotation(self) -> int:
        chosen = self.settings.screen.rotation
        return self.panel_rotation if chosen is None else chosen

    @property
    def home(self) -> Place:
        if not self.has_game:
            return Seating()
        if self.state.ended:
            return GameOver()
        return Layout() if self.last_played and LAYOUT not in self.dismissed else Table()

    @property
    def is_turned(self) -> bool:
        """Whether the open screen faces the far side of the table."""
        return self.settings.screen.face_to_face and self.was_tapped_from_afar and bool(self.stack)

    @property
    def place(self) -> Place:
        return self.stack[-1] if self.stack else self.home

    @property
    def has_game(self) -> bool:
        return self.snapshot.position is not None

    @property
    def playing(self) -> bool:
        return self.has_game and not self.state.ended

    @property
    def position(self) -> Position:
        position = self.snapshot.position
        assert position, "this screen needs a game"
        return position

    @property
    def head(self) -> Step:
        return self.position.head

    @property
    def state(self) -> State:
        return self.head.state
