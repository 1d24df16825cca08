"""The tower's tab of the Hardware screen: its last roll or, under Details, its lines and its settings."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.devices.tower_learner import UNTAUGHT
from companion.i18n import _
from companion.settings import SerialSettings
from companion.words.devices import doubt_words, line_words
from companion.words.names import printable
from companion.words.verdicts import DeviceVerdict, tower_verdict, unread_tower_verdict
from kivy_ui.intents import Back, ChangeSettings, Choice, Open, in_order
from kivy_ui.parts.buttons import choice_button
from kivy_ui.parts.dice import die, token
from kivy_ui.parts.heading import heading
from kivy_ui.parts.verdict import verdict_banner
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Intent, Scene
from kivy_ui.scene.theme import DICE, SEVEN, TOKEN
from kivy_ui.screens.hardware.lone_number import answers, that_is_one_die
from kivy_ui.screens.hardware.places import Hardware, SettingPicker, Teaching
from kivy_ui.screens.registry import screen
from kivy_ui.view import View

SHOWN_LINES = 8
LONGEST_SHOWN = 36


class Setting(NamedTuple):
    title: str
    choices: dict[object, str]
    current: object


def draw_tower(scene: Scene, rect: Rect, view: View, place: Hardware) -> None:
    rect = verdict_banner(scene, rect, how_the_tower_stands(view), place, view.status.tower.words().sentence)
    side, panel = rect.right(250)
    scene.box(panel, scene.theme.panel, 14)
    if place.details:
        _lines(scene, panel, view)
        _settings(scene, side, view)
        return
    _last_throw(scene, panel, view)
    rows, steps = side.rows(4), next_steps(view)
    for row, choice in zip(rows, steps, strict=False):
        choice_button(scene, row, choice, size=19)
    scene.button("done", rows[-1], _("Done"), Back(), primary=is_ready(view), size=19)


@screen(SettingPicker)
def draw_setting(scene: Scene, view: View, place: SettingPicker) -> None:
    title, choices, current = tower_settings(view)[place.key]
    cells = heading(scene, view, title).grid(2, max(4, -(-len(choices) // 2)), 8)
    for cell, (value, label) in zip(cells, choices.items(), strict=False):
        choose = in_order(Back(), ChangeSettings({place.key: value}))
        scene.button(f"choice:{value}", cell, _tail(label, 70), choose, chosen=value == current)


def draw_words(scene: Scene, rect: Rect, lines: Sequence[str], size: int) -> None:
    """Draw the last three of a tower's lines."""
    for row, line in zip(rect.rows(3, 0), lines[-3:], strict=False):
        scene.text(row, _shown(line), size, align="centre", squeeze=0.5)


def _last_throw(scene: Scene, rect: Rect, view: View) -> None:
    tower, soft = view.status.tower, scene.theme.soft
    faces = (tower.half_roll, None) if tower.half_roll else tower.last_roll
    if len(faces) == 2:
        *dice, total = rect.centred(390, 110).columns((1, 1, 1.3), 24)
        for cell, face, paint in zip(dice, faces, DICE, strict=True):
            die(scene, cell.centred(cell.w), face, paint)
    else:
        total = rect.centred(110)
    if tower.half_roll:
        scene.text(total, _("Now the other die"), 19, soft)
    elif tower.last_roll:
        token(scene, total, sum(tower.last_roll), SEVEN if sum(tower.last_roll) == 7 else TOKEN)
    elif tower.heard and (tower.lines or tower.state == "unread"):
        caption, words = rect.centred(rect.w - 24, 140).top(36)
        scene.text(caption, _("The tower says:"), 18, soft, align="centre")
        draw_words(scene, words, [line.text for line in tower.heard[-3:]], 21)
    else:
        scene.text(rect.inset(20), _("Each roll from the tower shows here."), 19, soft, align="centre")


def _settings(scene: Scene, rect: Rect, view: View) -> None:
    *rows, teach, forget = rect.rows(5)
    for row, (key, (title, choices, current)) in zip(rows, tower_settings(view).items(), strict=True):
        scene.button(key, row, title, Open(SettingPicker(key)), note=_tail(choices[current], 30), size=17)
    scene.button("teach", teach, _("Teach the tower"), Open(Teaching()), size=17)
    if unlearn := forgetting(view):
        scene.button("forget", forget, _("Forget the learned format"), unlearn, size=17)


def _lines(scene: Scene, rect: Rect, view: View) -> None:
    theme, tower = scene.theme, view.status.tower
    counts, log = rect.inset(12, 8).bottom(24)
    if not tower.lines:
        lacks_an_end = (
            tower.heard and not tower.heard[-1].is_ended and view.settings.serial.line_end != "pause"
        )
        unended, none = _("The tower ends no line. Teach it."), _("Roll, and the tower's lines show here.")
        scene.text(log, unended if lacks_an_end else none, 18, theme.soft, align="centre")
    for row, line in zip(log.rows(SHOWN_LINES, 0), tower.lines[-SHOWN_LINES:], strict=False):
        text, meaning = row.columns((3, 2))
        scene.text(text, _shown(line.text), 17, squeeze=0.5)
        scene.text(meaning, line_words(line), 17, theme.good if line.values else theme.soft, align="right")
    tally = _("Unread: {unread} · lost: {lost} · damaged: {damaged} · repeated: {repeated}")
    tally = tally.format(unread=tower.unread, lost=tower.lost, damaged=tower.damaged, repeated=tower.repeated)
    scene.text(counts, tally, 15, theme.soft)


def _shown(line: str) -> str:
    """A tower's line in Latin letters. A long one keeps its end, where the dice mostly are."""
    return _tail("".join(letter if letter < "ſ" else "?" for letter in printable(line)), LONGEST_SHOWN)


def _tail(label: str, most: int) -> str:
    return label if len(label) <= most else "…" + label[1 - most :]


def tower_settings(view: View) -> dict[str, Setting]:
    tower, serial = view.status.tower, view.settings.serial
    ports: dict[object, str] = {"auto": _("Find it by itself")}
    ports |= {port.path: port.label for port in tower.candidates}
    if serial.port != "off":
        ports.setdefault(serial.port, serial.port)
    ports["off"] = _("Off")
    rates: dict[object, str] = {rate: str(rate) for rate in sorted({*tower.usual_rates, serial.baud})}
    meanings: dict[object, str] = {"total": _("The total"), "die": _("One die")}
    return {
        "serial.port": Setting(_("Port"), ports, serial.port),
        "serial.baud": Setting(_("Speed (baud)"), rates, serial.baud),
        "serial.single_number": Setting(_("A lone number is"), meanings, serial.single_number),
    }


def forgetting(view: View) -> Intent | None:
    serial, untaught = view.settings.serial, SerialSettings()
    is_untaught = (serial.pattern, serial.tower_format, serial.single_number) == (
        None,
        untaught.tower_format,
        "total",
    )
    if is_untaught and serial.bare_numbers != "wrong":
        return None
    return ChangeSettings(UNTAUGHT | dict.fromkeys(("serial.bare_numbers", "serial.single_number")))


def how_the_tower_stands(view: View) -> DeviceVerdict:
    tower = view.status.tower
    if tower.link != "connected":
        return tower_verdict(tower)
    if tower.doubt:
        return DeviceVerdict("warn", _("The tower may be misread"), doubt_words(tower.doubt))
    if total := _lone_total(view):
        return DeviceVerdict(
            "waiting", _("The tower says {total}. Is that what the dice show?").format(total=total)
        )
    if view.settings.serial.bare_numbers == "wrong":
        return unread_tower_verdict()
    if view.settings.serial.bare_numbers == "right" and tower.state == "waiting":
        return DeviceVerdict("waiting", _("The tower has been taught"), _("Throw the dice to try it."))
    return tower_verdict(tower)


def is_ready(view: View) -> bool:
    """Whether the tower has been read, or has just been taught."""
    level = how_the_tower_stands(view).level
    return level == "ok" or (level == "waiting" and view.settings.serial.bare_numbers == "right")


def next_steps(view: View) -> list[Choice]:
    """Up to three buttons for what to do about the tower now."""
    tower = view.status.tower
    if tower.link not in ("connected", "wrong_baud"):
        choose = Open(SettingPicker("serial.port"))
        return [Choice("serial.port", _("Choose the tower"), choose, primary=tower.link in ("choose", "off"))]
    is_misread = tower.link == "connected" and how_the_tower_stands(view).level == "warn"
    teach = Choice("teach", _("Teach the tower"), Open(Teaching()), primary=is_misread)
    if tower.doubt:
        one_die = that_is_one_die(view, in_game=False)
        return [teach, *([_as_an_answer(one_die)] if one_die else [])]
    if _lone_total(view):
        return [*map(_as_an_answer, answers(view, in_game=False)), teach][:3]
    return [teach]


def _lone_total(view: View) -> int | None:
    """The last roll, if it was a lone number and nobody has said yet what those mean."""
    tower = view.status.tower
    is_open = tower.bare_rolls and view.settings.serial.bare_numbers == "ask"
    return tower.last_roll[0] if is_open and len(tower.last_roll) == 1 else None


def _as_an_answer(choice: Choice) -> Choice:
    """The choice under the name that it has at the table."""
    return choice._replace(id=f"answer:{choice.id}")
