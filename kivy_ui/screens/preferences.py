"""Screen and sound. Every change applies at once, and is written to the settings file."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial, reduce
from typing import Any

from companion.i18n import LANGUAGES, _, language
from hardware.sound.speech import speech_available
from kivy_ui.scene.scene import Scene
from kivy_ui.screens.options import choice_row
from kivy_ui.screens.screen import Screen


@dataclass
class Preferences(Screen):
    def draw(self, scene: Scene) -> None:
        switch = [(False, _("Off")), (True, _("On"))]
        minutes = [(seconds, _("{count} min").format(count=seconds // 60)) for seconds in (120, 300, 900)]
        rows: list[tuple[str, str, Sequence[tuple[Any, str]]]] = [
            ("screen.language", _("Language"), list(LANGUAGES.items())),
            ("screen.theme", _("Colours"), [("dark", _("Dark")), ("light", _("Light"))]),
            ("screen.face_to_face", _("Prompt for the far side"), switch),
            (
                "screen.rotation",
                _("Turn the screen"),
                [(degrees, f"{degrees}°") for degrees in (0, 90, 180, 270)],
            ),
            ("screen.dim_after_seconds", _("Dim after"), [*minutes, (0, _("Never"))]),
            (
                "sound.volume",
                _("Volume"),
                [(volume, str(volume)) for volume in (10, 25, 40, 55, 70, 85, 100)],
            ),
            ("sound.speech", _("Speak the names"), switch),
        ]
        body = self.heading(scene, _("Screen and sound"))
        for row, (key, label, choices) in zip(body.rows(len(rows), 8), rows, strict=True):
            current = (
                language() if key == "screen.language" else reduce(getattr, key.split("."), self.ui.settings)
            )
            choice_row(scene, row, key, label, choices, current, partial(self._choose, key))

    def _choose(self, key: str, value: object) -> None:
        ui = self.ui
        ui.change_settings({key: value} | ({"sound.muted": False} if key == "sound.volume" else {}))
        if key == "sound.speech" and value and not speech_available():
            ui.say(_("Speech needs the espeak-ng package."))
        elif key.startswith("sound."):
            ui.announcer.call(False, "Hilda")
