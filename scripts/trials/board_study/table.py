"""The real app with no window, and the real watcher, fed with pictures."""

import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from companion.devices.signals import BoardSighted
from companion.rules import events as e
from companion.rules.tiles import TILES
from companion.settings import Settings
from hardware.camera.board.nets import BoardNets
from hardware.camera.board.watcher import BoardWatcher
from hardware.camera.messages import BoardSeen
from hardware.camera.seeing.inputs import Picture
from hardware.sound.speaker import Speaker
from kivy_ui.gallery.rig import Rig
from kivy_ui.intents import ChangeSettings

RATE = 1 / 0.3  # frames a second, which is all that the watcher takes


class WatchedTable:
    def __init__(self, rig: Rig, nets: BoardNets) -> None:
        self.rig = rig
        self.asked: set[object] = set()
        self._watcher = BoardWatcher(nets)

    def show(self, frames: Iterable[Picture]) -> None:
        for picture in frames:
            self.rig.now += 1 / RATE
            if news := self._watcher.feed(picture, self.rig.now):
                self.rig.receive(BoardSighted(news if isinstance(news, BoardSeen) else None))
                self.note_questions()

    def note_questions(self) -> None:
        watch = self.rig.view.snapshot.watch
        self.asked.update(watch.questions, [("lost", watch.losses)] * bool(watch.losses))

    def entered_since(self, length: int) -> list[e.Event]:
        return [event for event in self.rig.view.snapshot.events[length:] if event.source == "camera"]


@contextmanager
def watched_table(
    nets: BoardNets, colours: Sequence[e.Colour], lands: Iterable[e.Land]
) -> Iterator[WatchedTable]:
    with tempfile.TemporaryDirectory() as folder, closing(Rig(Path(folder), Settings(), Speaker())) as rig:
        rig.do(ChangeSettings({"sound.muted": True}))
        players = tuple(e.Seated(colour=colour) for colour in colours)
        rig.start(e.Start(e.FORMAT, players, tuple(TILES)[len(players) : 2 * len(players)]))
        rig.play(e.LayBoard(tuple(lands)))
        yield WatchedTable(rig, nets)
