"""The tower's tab of the Hardware screen: its last roll or, under Details, its lines and its settings."""

from collections.abc import Sequence

from companion.i18n import _
from companion.words.devices import line_words
from companion.words.names import printable
from kivy_ui.parts.buttons import choice_button
from kivy_ui.parts.dice import die, token
from kivy_ui.parts.heading import heading
from kivy_ui.parts.verdict import verdict_banner
from kivy_ui.presenters.hardware.tower import forgetting, tower_settings
from kivy_ui.presenters.hardware.tower_tab import how_the_tower_stands, is_ready, next_steps
from kivy_ui.presenters.intents import Back, ChangeSettings, Open, in_order
from kivy_ui.presenters.places import Hardware, SettingPicker, Teaching
from kivy_ui.presenters.view import View
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Scene
from kivy_ui.scene.theme import DICE, SEVEN, TOKEN

SHOWN_LINES = 8
LONGEST_SHOWN = 36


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


def draw_setting(scene: Scene, view: View, place: SettingPicker) -> None:
    title, choices, current = tower_settings(view)[place.key]
    cells = heading(scene, view, title).grid(2, max(4, -(-len(choices) // 2)), 8)
    for cell, (value, label) in zip(cells, choices.items(), strict=False):
        choose = in_order(Back(), ChangeSettings({place.key: value}))
        scene.button(f"choice:{value}", cell, _tail(label, 70), choose, chosen=value == current)


def draw_words(scene: Scene, rect: Rect, lines: Sequence[str], size: int) -> None:
    """The last three of a tower's lines."""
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
    """In Latin letters. A long line keeps its end, where the dice mostly are."""
    return _tail("".join(letter if letter < "ſ" else "?" for letter in printable(line)), LONGEST_SHOWN)


def _tail(label: str, most: int) -> str:
    return label if len(label) <= most else "…" + label[1 - most :]
