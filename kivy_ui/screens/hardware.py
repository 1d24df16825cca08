"""The tower's lines and the buttons, live. Rolls made here stay out of the game."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from companion.devices.buttons import ButtonDriver, action_words
from companion.i18n import _
from companion.words.devices import line_words
from companion.words.names import printable
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Scene
from kivy_ui.scene.theme import ALARM
from kivy_ui.screens.screen import ROW, Screen
from kivy_ui.screens.teaching import Teaching

SHOWN_LINES = 9


@dataclass
class Hardware(Screen):
    tab: str = "tower"

    def records_rolls(self) -> bool:
        return False

    def draw(self, scene: Scene) -> None:
        body = self.heading(scene, _("Hardware: rolls here stay out of the game"), reserve=280)
        tabs = {"tower": _("Tower"), "buttons": _("Buttons")}
        for cell, (name, label) in zip(
            scene.area.top(ROW)[0].right(280)[0].columns(2), tabs.items(), strict=True
        ):
            scene.button(
                f"tab:{name}", cell, label, partial(setattr, self, "tab", name), chosen=name == self.tab
            )
        words = (self.ui.status.tower if self.tab == "tower" else self.ui.status.buttons).words()
        sentence, body = body.top(46)
        scene.text(sentence.inset(4, 0), words.sentence, 18, scene.theme.hot if words.level == "warn" else "")
        (self._tower if self.tab == "tower" else self._buttons)(scene, body)

    def _tower(self, scene: Scene, rect: Rect) -> None:
        ui, status, serial = self.ui, self.ui.status.tower, self.ui.settings.serial
        side, log = rect.right(250)
        self._lines(scene, log)
        ports = [("auto", _("Find it by itself")), *((port.path, port.label) for port in status.candidates)]
        if all(path != serial.port for path, _label in ports) and serial.port != "off":
            ports.append((serial.port, serial.port))
        settings: list[tuple[str, str, Sequence[tuple[Any, str]], object]] = [
            ("serial.port", _("Port"), [*ports, ("off", _("Off"))], serial.port),
            (
                "serial.baud",
                _("Speed (baud)"),
                [(rate, str(rate)) for rate in sorted({*status.usual_rates, serial.baud})],
                serial.baud,
            ),
            (
                "serial.single_number",
                _("A lone number is"),
                [("total", _("The total")), ("die", _("One die"))],
                serial.single_number,
            ),
        ]
        *rows, teach, forget = side.rows(5)
        for row, (key, label, choices, current) in zip(rows, settings, strict=True):
            picker = SettingPicker(ui, key, label, choices, current)
            scene.button(
                key, row, label, partial(ui.open, picker), note=_tail(dict(choices)[current], 30), size=17
            )
        scene.button(
            "teach", teach, _("Teach a tower"), lambda: ui.open(Teaching(ui, status.mark)), primary=True
        )
        if serial.pattern:
            scene.button(
                "forget",
                forget,
                _("Forget the taught shape"),
                partial(ui.change_settings, {"serial.pattern": None}),
                size=17,
            )

    def _lines(self, scene: Scene, rect: Rect) -> None:
        status = self.ui.status.tower
        scene.box(rect, scene.theme.panel)
        counts, log = rect.inset(12, 8).bottom(24)
        if not status.lines:
            scene.text(log, _("Roll, and the tower's lines show here."), 18, scene.theme.soft, align="centre")
        for row, line in zip(log.rows(SHOWN_LINES, 0), status.lines[-SHOWN_LINES:], strict=False):
            text, meaning = row.columns((3, 2))
            shown = "".join(letter if letter < "ſ" else "?" for letter in printable(line.text))
            scene.text(text, shown[:36] + "…" * (len(shown) > 36), 17, squeeze=0.5)
            scene.text(
                meaning,
                line_words(line),
                17,
                scene.theme.good if line.values else scene.theme.soft,
                align="right",
            )
        tally = _("Unread: {unread} · lost: {lost} · damaged: {damaged} · repeated: {repeated}")
        tally = tally.format(
            unread=status.unread, lost=status.lost, damaged=status.damaged, repeated=status.repeated
        )
        scene.text(counts, tally, 15, scene.theme.soft)

    def _buttons(self, scene: Scene, rect: Rect) -> None:
        ui, status = self.ui, self.ui.status.buttons
        footer, grid = rect.bottom(54)
        columns = 4 if len(status.actions) <= 16 else 6
        cells = grid.grid(columns, max(4, -(-len(status.actions) // columns)))
        for cell, action in zip(cells, status.actions, strict=False):
            paint = ALARM if action in status.stuck else scene.paint(primary=action in status.pressed)
            scene.box(cell, paint.fill if action in status.pressed | status.stuck else scene.theme.panel, 24)
            scene.text(
                cell.inset(8, 2),
                action_words(action),
                18,
                paint.ink,
                bold=action in status.pressed,
                align="centre",
            )
        test, thrown = footer.columns(2, 12)
        scene.button(
            "test",
            test,
            _("Test the lights and buzzer"),
            ui.devices.driver(ButtonDriver).test_outputs if status.has_outputs else None,
        )
        if throw := ui.snapshot.unrecorded:
            scene.text(thrown, _("Roll: {roll}").format(roll=throw.total), 22, bold=True, align="centre")


@dataclass
class SettingPicker(Screen):
    setting: str
    title: str
    choices: Sequence[tuple[Any, str]]
    current: object

    def draw(self, scene: Scene) -> None:
        cells = self.heading(scene, self.title).grid(2, max(4, -(-len(self.choices) // 2)), 8)
        for cell, (value, label) in zip(cells, self.choices, strict=False):
            scene.button(
                f"choice:{value}",
                cell,
                _tail(label, 70),
                partial(self._choose, value),
                chosen=value == self.current,
            )

    def _choose(self, value: object) -> None:
        self.ui.back()
        self.ui.change_settings({self.setting: value})


def _tail(label: str, most: int) -> str:
    """Device names differ at their ends."""
    return label if len(label) <= most else "…" + label[1 - most :]
