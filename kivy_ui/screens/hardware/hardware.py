"""The tower's lines, the camera and the buttons, live. Rolls made here stay out of the game."""

from companion.devices.buttons import action_words
from companion.i18n import _
from companion.words.devices import doubt_words, line_words
from companion.words.names import printable
from kivy_ui.parts.buttons import ROW, one_of
from kivy_ui.parts.heading import heading
from kivy_ui.presenters.hardware.tower import forgetting, tower_settings
from kivy_ui.presenters.intents import Back, Change, ChangeSettings, Examine, Open, TryOutputs, in_order
from kivy_ui.presenters.places import Hardware, SettingPicker, Teaching
from kivy_ui.presenters.view import View
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Scene
from kivy_ui.scene.theme import ALARM
from kivy_ui.screens.hardware.camera import draw_camera
from kivy_ui.screens.hardware.machine import draw_findings, draw_sound

SHOWN_LINES = 8
_OTHER_TABS = {"camera": draw_camera, "sound": draw_sound, "check": draw_findings}


def draw(scene: Scene, view: View, place: Hardware) -> None:
    title = _("Hardware: rolls here stay out of the game")
    row, body = heading(scene, view, title).bottom(ROW)
    tabs = {
        "tower": _("Tower"),
        "camera": _("Camera"),
        "buttons": _("Buttons"),
        "sound": _("Sound"),
        "check": _("Check"),
    }
    one_of(
        scene,
        row,
        "tab",
        tabs,
        place.tab,
        lambda tab: in_order(Change(Hardware(tab)), Examine() if tab == "check" else None),
    )
    if place.tab in _OTHER_TABS:
        _OTHER_TABS[place.tab](scene, body, view, place)
        return
    report, draw_tab = (
        (view.status.tower, _tower) if place.tab == "tower" else (view.status.buttons, _buttons)
    )
    words = report.words()
    if place.tab == "tower" and view.status.tower.doubt:
        words = words._replace(sentence=doubt_words(view.status.tower.doubt), level="warn")
    sentence, body = body.top(46)
    scene.text(sentence.inset(4, 0), words.sentence, 18, scene.theme.hot if words.level == "warn" else "")
    draw_tab(scene, body, view)


def draw_setting(scene: Scene, view: View, place: SettingPicker) -> None:
    title, choices, current = tower_settings(view)[place.key]
    cells = heading(scene, view, title).grid(2, max(4, -(-len(choices) // 2)), 8)
    for cell, (value, label) in zip(cells, choices.items(), strict=False):
        choose = in_order(Back(), ChangeSettings({place.key: value}))
        scene.button(f"choice:{value}", cell, _tail(label, 70), choose, chosen=value == current)


def _tower(scene: Scene, rect: Rect, view: View) -> None:
    side, log = rect.right(250)
    _lines(scene, log, view)
    *rows, teach, forget = side.rows(5)
    for row, (key, (title, choices, current)) in zip(rows, tower_settings(view).items(), strict=True):
        scene.button(key, row, title, Open(SettingPicker(key)), note=_tail(choices[current], 30), size=17)
    scene.button("teach", teach, _("Teach a tower"), Open(Teaching(view.status.tower.mark)), primary=True)
    if unlearn := forgetting(view):
        scene.button("forget", forget, _("Forget the learned format"), unlearn, size=17)


def _lines(scene: Scene, rect: Rect, view: View) -> None:
    theme, tower = scene.theme, view.status.tower
    scene.box(rect, theme.panel)
    counts, log = rect.inset(12, 8).bottom(24)
    if not tower.lines:
        lacks_an_end = (
            tower.heard and not tower.heard[-1].is_ended and view.settings.serial.line_end != "pause"
        )
        unended = _("The tower ends no line. Tap Teach a tower.")
        scene.text(
            log,
            unended if lacks_an_end else _("Roll, and the tower's lines show here."),
            18,
            theme.soft,
            align="centre",
        )
    for row, line in zip(log.rows(SHOWN_LINES, 0), tower.lines[-SHOWN_LINES:], strict=False):
        text, meaning = row.columns((3, 2))
        shown = "".join(letter if letter < "ſ" else "?" for letter in printable(line.text))
        scene.text(text, shown[:36] + "…" * (len(shown) > 36), 17, squeeze=0.5)
        scene.text(meaning, line_words(line), 17, theme.good if line.values else theme.soft, align="right")
    tally = _("Unread: {unread} · lost: {lost} · damaged: {damaged} · repeated: {repeated}")
    tally = tally.format(unread=tower.unread, lost=tower.lost, damaged=tower.damaged, repeated=tower.repeated)
    scene.text(counts, tally, 15, theme.soft)


def _buttons(scene: Scene, rect: Rect, view: View) -> None:
    buttons = view.status.buttons
    footer, grid = rect.bottom(54)
    columns = 4 if len(buttons.actions) <= 16 else 6
    cells = grid.grid(columns, max(4, -(-len(buttons.actions) // columns)))
    for cell, action in zip(cells, buttons.actions, strict=False):
        pressed, stuck = action in buttons.pressed, action in buttons.stuck
        paint = ALARM if stuck else scene.paint(primary=pressed)
        scene.box(cell, paint.fill if pressed or stuck else scene.theme.panel, 24)
        scene.text(cell.inset(8, 2), action_words(action), 18, paint.ink, bold=pressed, align="centre")
    test, thrown = footer.columns(2, 12)
    scene.button("test", test, _("Test the lights and buzzer"), TryOutputs() if buttons.has_outputs else None)
    if throw := view.snapshot.unrecorded:
        scene.text(thrown, _("Roll: {roll}").format(roll=throw.total), 22, bold=True, align="centre")


def _tail(label: str, most: int) -> str:
    """Device names differ at their ends."""
    return label if len(label) <= most else "…" + label[1 - most :]
