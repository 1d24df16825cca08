"""Screen and sound. Every change applies at once, and is written to the settings file."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from companion.i18n import LANGUAGES, _, language
from kivy_ui.intents import ChangeSettings, Focus, Home, TrySound, in_order
from kivy_ui.parts.buttons import captioned, one_of
from kivy_ui.parts.heading import heading
from kivy_ui.scene.scene import Intent, Scene
from kivy_ui.screens.menu.places import Preferences
from kivy_ui.screens.registry import screen
from kivy_ui.screens.table.presenters import sides
from kivy_ui.view import View


@screen(Preferences)
def draw(scene: Scene, view: View, place: Preferences) -> None:
    screen, sound = view.settings.screen, view.settings.sound
    switch = {False: _("Off"), True: _("On")}
    minutes = {seconds: _("{count} min").format(count=seconds // 60) for seconds in (120, 300, 900)}
    rotations = {degrees: f"{degrees}°" for degrees in (0, 90, 180, 270)}
    volumes = {volume: str(volume) for volume in (10, 25, 40, 55, 70, 85, 100)}
    rows: list[tuple[str, str, Mapping[Any, str], object]] = [
        ("screen.language", _("Language"), LANGUAGES, language()),
        ("screen.theme", _("Colours"), {"dark": _("Dark"), "light": _("Light")}, screen.theme),
        ("screen.rotation", _("Turn the screen"), rotations, view.rotation),
        ("screen.dim_after_seconds", _("Dim after"), minutes | {0: _("Never")}, screen.dim_after_seconds),
        ("sound.volume", _("Volume"), volumes, sound.volume),
    ]
    body = heading(scene, view, _("Screen and sound"))
    switches = [
        ("screen.motion", _("Motion"), switch, screen.motion),
        ("screen.face_to_face", _("Face to face"), switch, screen.face_to_face),
        ("screen.turn_clock", _("Turn clock"), switch, screen.turn_clock),
        ("sound.speech", _("Speak the names"), switch, sound.speech),
    ]
    *whole, first, second = body.rows(len(rows) + 2, 4)
    cells = [*whole, *first.columns(2, 12), *second.columns(2, 12)]
    for row, (key, caption, labels, current) in zip(cells, [*rows, *switches], strict=True):
        one_of(scene, captioned(scene, row, caption), key, labels, current, partial(_choose, view, key))


def _choose(view: View, key: str, value: object) -> Intent:
    if key == "screen.face_to_face" and value and view.playing:
        return in_order(ChangeSettings({key: value}), Home(), Focus(sides.QUESTION))
    if key == "sound.volume":
        return in_order(ChangeSettings({key: value, "sound.muted": False}), TrySound(speech=False))
    if key == "sound.speech":
        return in_order(ChangeSettings({key: value}), TrySound(speech=bool(value)))
    return ChangeSettings({key: value})
