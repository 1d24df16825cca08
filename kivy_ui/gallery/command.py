"""`gallery`: a picture of every screen and prompt, and `layout.jsonl`, which says what is where in each."""

import json
import shutil
import tempfile
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import get_args

from companion.i18n import LANGUAGES, _, use_language
from companion.rules.events import Colour, Seated
from companion.settings import Settings, with_changes
from hardware.sound.speaker import Speaker
from kivy_ui.gallery.rig import Rig
from kivy_ui.gallery.scenes import STORIES
from kivy_ui.scene.marks import Mark
from kivy_ui.scene.scene import Scene
from kivy_ui.window.configure import configure_kivy, open_window, require_display

TABLES = (
    ("Maximiliánek", "[b]x %s {0}", "WWWWWWWWWWWW"),
    ("Eva", "Přemysl", "Jörg", ""),
    ("Eva", "Přemysl", "Jörg", "Mia", "Tom"),
    ("WWWWWWWWWWWW", "MMMMMMMMMMMM") * 3,
)


def run(args: Namespace) -> int:
    require_display()
    configure_kivy((320, 240))
    open_window()
    from kivy_ui.window.off_screen import OffScreen

    off_screen = OffScreen(*args.size or (800, 480))
    args.folder.mkdir(parents=True, exist_ok=True)
    count = 0
    with (args.folder / "layout.jsonl").open("w", encoding="utf-8") as layout:
        for language in [args.language] if args.language else LANGUAGES:
            settings = with_changes(Settings(), {"screen.language": language, "screen.theme": args.theme})
            painted: dict[tuple[Mark, ...], Path] = {}  # many screens are the same at every table
            for name, scene in scenes(settings, off_screen.painter.logical):
                picture = args.folder / f"{language}-{name}.png"
                first = painted.setdefault(tuple(scene.marks), picture)
                if first == picture:
                    off_screen.save(scene, picture)
                else:
                    shutil.copyfile(first, picture)
                print(json.dumps({"picture": picture.name, **off_screen.measure(scene)}), file=layout)
                count += 1
    use_language("auto")
    print(_("Pictures in {path}: {count}").format(path=args.folder, count=count))
    return 0


def scenes(settings: Settings, size: tuple[float, float]) -> Iterator[tuple[str, Scene]]:
    speaker = Speaker()
    speaker.stop()  # pictures make no sound
    for names in TABLES:
        players = [
            Seated(name=name, colour=colour) for name, colour in zip(names, get_args(Colour), strict=False)
        ]
        for story in STORIES:
            with (
                tempfile.TemporaryDirectory() as folder,
                closing(Rig(Path(folder), settings, speaker, size)) as rig,
            ):
                for name in story(rig, players):
                    yield f"{len(players)}-{name}", rig.scene()
