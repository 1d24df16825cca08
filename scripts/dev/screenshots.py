"""Makes the manual's pictures and its animation: python -m scripts.dev.screenshots"""

import os
import tempfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from PIL import Image

from companion.rules import events as e
from companion.settings import Settings, with_changes
from hardware.sound.speaker import Speaker
from kivy_ui.gallery.command import scenes
from kivy_ui.gallery.props import begin
from kivy_ui.gallery.rig import Rig
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Scene
from kivy_ui.window.configure import configure_kivy, open_window
from scripts.dev.virtual_display import virtual_display

FOLDER = Path(__file__).parents[2] / "docs/pictures"
PICTURES = (
    "board-camera-doubts",
    "board-camera-whose",
    "board-terrains",
    "camera-trial",
    "camera-unsure",
    "deal",
    "earlier-call",
    "hilda",
    "own-turn",
    "painter",
    "production-2",
    "final-points",
    "keep-or-exchange",
    "layout",
    "robber",
    "statistics-dice",
    "teaching",
    "thorolf",
    "wiring-totals",
    "seven-asks-hilda",
    "where-is-the-robber",
)
WITH_FIVE = ("league", "recap-in-a-league", "regular-in-a-league")  # players; the others have four
SETTINGS = with_changes(Settings(), {"screen.language": "en"})


def a_few_turns(rig: Rig) -> Iterator[tuple[Scene, int]]:
    """Each frame, and for how many milliseconds it shows."""

    def tap(name: str) -> Iterator[tuple[Scene, int]]:
        scene = rig.scene()
        spot = next(target.rect.centre for target in scene.targets if target.id == name)
        scene.icon(Rect.around(*spot, 56), icons.dot(12, 12, 12), "#2566cc90")
        yield scene, 500
        rig.tap(name)
        yield rig.scene(), 1800

    names: dict[e.Colour, str] = {"red": "Eva", "blue": "Přemysl", "white": "Jörg", "orange": ""}
    begin(rig, [e.Seated(name=name, colour=colour) for colour, name in names.items()])
    rig.throw(4, 5)
    yield rig.scene(), 2600
    yield from tap("answer:use-keep")
    yield from tap("use:1")
    yield from tap("tile:thorolf")
    rig.play(e.Numbers(3, (5, 6, 8, 10)))
    for dice in ((3, 3), (2, 6), (4, 6), (3, 4)):
        rig.throw(*dice)
        yield rig.scene(), 3000 if sum(dice) == 7 else 1100
    yield from tap("answer:keep")


def main() -> None:
    configure_kivy((320, 240))
    open_window()
    from kivy_ui.window.off_screen import OffScreen

    off_screen, speaker = OffScreen(800, 480), Speaker()
    speaker.stop()
    FOLDER.mkdir(exist_ok=True)
    for name, scene in scenes(SETTINGS, (800, 480)):
        if name[2:] in {"4": PICTURES, "5": WITH_FIVE}.get(name[0], ()):
            off_screen.save(scene, FOLDER / f"{name[2:]}.png")
    frames, durations = [], []
    with tempfile.TemporaryDirectory() as folder, closing(Rig(Path(folder), SETTINGS, speaker)) as rig:
        for scene, duration in a_few_turns(rig):
            off_screen.save(scene, Path(folder, "frame.png"))
            frames.append(Image.open(Path(folder, "frame.png")).convert("RGB"))
            durations.append(duration)
    frames[0].save(FOLDER / "turns.gif", save_all=True, append_images=frames[1:], duration=durations, loop=0)


if __name__ == "__main__":
    with virtual_display() as display:
        os.environ.update(display)
        main()
