"""Taps, tower rolls, buttons and keys, with a lagging queue, a full disk and restarts."""

import logging
import random
import resource
import shutil
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from logging.handlers import BufferingHandler
from pathlib import Path
from unittest.mock import patch

from msgspec.structs import replace

from companion.devices.signals import DiceFell, DiceRead, Press
from companion.play.aim import Aim
from companion.play.commands import Command, Delete, EndStoredGame, EnterRoll, Settle
from companion.play.moves import DroppingConflicts, Play
from companion.rules import events as e
from companion.rules.island import maps
from companion.rules.tiles import TILES
from companion.settings import Settings
from companion.words.names import COLOURS
from hardware.sound.speaker import Speaker
from kivy_ui.gallery.rig import Rig
from kivy_ui.intents import Send
from kivy_ui.scene.scene import Action
from kivy_ui.screens.board.places import BoardMap
from scripts.trials.monkey.judge import Judge, Tap, require

BUTTONS = ("undo", "undo", "end_turn", "roll", *(f"seat_{seat}" for seat in range(1, 7)))
KEYS = ("7", "8", "1", "0", "r", "undo", "redo", "escape", "backspace", "enter", "x")
# So that it spends its time in play, and in the corners where faults of order live.
LIKING = {"answer": 6, "corner": 6, "hex": 3, "tile": 4, "colour": 3, "starts": 6, "begin": 4, "done": 2}
LIKING |= {"games": 4, "game": 4, "reopen": 4, "menu": 2, "back": 2, "card": 2, "build": 2, "use": 4}
LIKING |= {"numbers": 2, "number": 3, "robber": 3, "history": 3, "change": 8, "call": 3}
LIKING |= {"result": 4, "points": 6, "seat": 3}


def play(folder: Path, seed: int, steps: int) -> Counter[str]:
    """Raises a `Fault`, or returns how often each screen and mishap was met."""
    random.seed(seed)  # the app's own deals
    chance = random.Random(seed)
    with (
        _logged_errors() as errors,
        patch("companion.devices.signals.fair_dice", lambda: (chance.randint(1, 6), chance.randint(1, 6))),
    ):
        monkey = Monkey(folder, chance)
        try:
            for _step in range(steps):
                monkey.step()
                require(
                    not errors.buffer, f"an error was logged: {[error.exc_info for error in errors.buffer]}"
                )
            monkey.finish()
        finally:
            monkey.rig.close()
    return monkey.judge.seen


class Monkey:
    def __init__(self, root: Path, chance: random.Random) -> None:
        self.judge = Judge()
        self._root, self._chance = root, chance
        self._folder = root / "0"
        self._lagging = self._disk_is_full = self._was_covered = False
        self._builder: int | None = None
        self._tap: Tap | None = None
        self._switch_on()
        for _game in range(2):
            self._begin_a_game()

    def step(self) -> None:
        deeds: dict[Callable[[], None], float] = {
            self._tap_a_target: 60,
            self._throw: 12,
            self._press_a_button: 4,
            self._type: 2,
            self._toggle_lag: 8,
            self._toggle_disk: 1.5,
            self._restart: 0.3,
            self._pull_the_plug: 0.3,
            self._begin_a_game: 0.2,
        }
        self.rig.now += self._chance.choice((0.1, 0.3, 1, 1, 1, 5))
        self.rig.touch_input.tick()
        self._chance.choices(list(deeds), list(deeds.values()))[0]()
        if not self._lagging:
            self._drain()
        elif self._chance.random() < 0.4:
            self._step_the_game()
        if not self._lagging or self._chance.random() < 0.7:
            self._draw()

    def finish(self) -> None:
        self._disk_is_full = False
        self.rig.now += 10
        self._drain()
        require(not self.rig.view.snapshot.health.unsaved, "saving did not catch up")
        self.judge.check_disk(self._folder)

    def _switch_on(self) -> None:
        speaker = Speaker()
        speaker.stop()
        self.rig = Rig(self._folder, Settings(), speaker)
        self.rig.lagging = True  # the monkey moves the queue itself
        self._sent: dict[int, tuple[Command, Tap | None]] = {}
        send = self.rig.session.send

        def note_and_send(command: Command, aim: Aim) -> int:
            ticket = send(command, aim)
            answered = command.doubt if isinstance(command, Settle) else None
            tap = self._tap and self._tap._replace(doubt=answered, is_a_total=isinstance(command, EnterRoll))
            self._sent[ticket] = command, tap
            return ticket

        self.rig.session.send = note_and_send  # type: ignore[method-assign]
        opening = self.rig.view.snapshot
        require(not opening.health.repairs, f"a sound store was mended: {opening.health.repairs}")
        self.judge.check_snapshot(opening, opening, None)
        self._draw()

    def _draw(self) -> None:
        view = self.rig.view
        if self._was_covered and not view.covered:  # a map may have come back, with its own builder
            self._builder = next(
                (place.seat for place in view.stack[::-1] if isinstance(place, BoardMap)), None
            )
        self._was_covered = bool(view.covered)
        self.judge.check_scene(self.rig.touch_input.lay_out(*self.rig.size), self.rig.view)

    def _step_the_game(self) -> bool:
        before = self.rig.view.snapshot
        with self._disk():
            worked = self.rig.session.step()
        self.rig.controller.catch_up()
        after = self.rig.view.snapshot
        if after is not before:
            command, tap = self._sent.pop(after.outcome.ticket or 0, (None, None))
            if isinstance(command, Delete) and not after.outcome.refused:
                self.judge.game_deleted(command.number)
            past = (
                after.looked_at if isinstance(command, EndStoredGame) and not after.outcome.refused else None
            )
            if past and past.number != after.number:
                self.judge.result_entered(past)
            self.judge.check_snapshot(before, after, tap)
        return worked

    def _drain(self) -> None:
        while self._step_the_game():
            pass

    def _begin_a_game(self) -> None:
        chance, players = self._chance, self._chance.randint(3, 6)
        seated = tuple(e.Seated(colour=colour) for colour in list(COLOURS)[:players])
        board = [e.LayBoard(maps.deal(maps.BASE, chance.shuffle))] if chance.random() < 0.5 else []
        self.rig.start(e.Start(e.FORMAT, seated, tuple(TILES)[players:]), e.Hold(1, "thorolf"), *board)
        self._drain()

    def _tap_a_target(self) -> None:
        rig, chance = self.rig, self._chance
        scene, view = rig.touch_input.aimed_at()
        kinds = sorted({target.id.partition(":")[0] for target in scene.targets})
        kind = chance.choices(kinds, [LIKING.get(kind, 1) for kind in kinds])[0]
        kind = "unlock" if view.locked and chance.random() < 0.3 else kind
        chosen = chance.choice([target for target in scene.targets if target.id.partition(":")[0] == kind])
        target = scene.hit(*chosen.rect.centre) or chosen
        self._tap = Tap(target.id, view, _rolls_ago(target.action), self._builder)
        was_on_the_map = any(isinstance(place, BoardMap) for place in rig.view.stack)
        rig.touch_input.press(*chosen.rect.centre)
        rig.now += 2 * (kind == "unlock")
        rig.touch_input.release()
        self._tap = None
        if isinstance(place := rig.view.place, BoardMap) and (kind == "seat" or not was_on_the_map):
            self._builder = place.seat
        self._draw()  # as the window does after every touch

    def _throw(self) -> None:
        chance, now = self._chance, self.rig.now
        dice = chance.randint(1, 6), chance.randint(1, 6)
        throw = DiceRead(sum(dice), dice, "tower", now, corrects=chance.random() < 0.25)
        source = chance.choice(("tower", "tower", "camera", "buttons"))
        guess = dice if source == "camera" else None
        fell = DiceFell(now, source, throw.corrects, dice=guess, is_lost=chance.random() < 0.2)
        self.rig.session.receive(fell if chance.random() < 0.12 else replace(throw, source=source))

    def _press_a_button(self) -> None:
        self.rig.session.receive(Press(self._chance.choice(BUTTONS), self.rig.now))

    def _type(self) -> None:
        key = self._chance.choice(KEYS)
        self._tap = Tap(key, self.rig.view, None, None)
        self.rig.touch_input.key(key)
        self._tap = None
        self._draw()

    def _toggle_lag(self) -> None:
        self._lagging = not self._lagging

    def _toggle_disk(self) -> None:
        self._disk_is_full = not self._disk_is_full
        self.judge.seen["full disks"] += self._disk_is_full

    def _restart(self) -> None:
        """With room on the disk by then, so that closing saves whatever waits."""
        self._drain()
        self.rig.close()
        self._disk_is_full = False
        self.judge.seen["restarts"] += 1
        self.judge.check_disk(self._folder)
        self._switch_on()

    def _pull_the_plug(self) -> None:
        """Play goes on in a copy of the files as they are, which nothing has closed."""
        left = self._folder
        self._folder = self._root / str(int(left.name) + 1)
        shutil.copytree(left, self._folder)
        if not self.rig.view.snapshot.health.is_saved:
            self.judge.unsaved_moves_lost()
        self.rig.close()
        shutil.rmtree(left)
        self.judge.seen["pulled plugs"] += 1
        self._switch_on()
        self.judge.check_disk(self._folder)

    @contextmanager
    def _disk(self) -> Iterator[None]:
        limits = resource.getrlimit(resource.RLIMIT_FSIZE)
        if self._disk_is_full:
            resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
        try:
            yield
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def _rolls_ago(action: Action) -> int | None:
    command = action.command if isinstance(action, Send) else None
    command = command.move if isinstance(command, DroppingConflicts) else command
    return command.gesture[0].rolls_ago if isinstance(command, Play) else None


@contextmanager
def _logged_errors() -> Iterator[BufferingHandler]:
    errors = BufferingHandler(capacity=1000)
    errors.setLevel(logging.ERROR)
    with patch.object(logging.root, "handlers", [errors]):
        yield errors
