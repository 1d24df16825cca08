"""Two tabs of the Hardware screen: where the sound goes, and what `doctor` finds."""

from msgspec.structs import replace

from companion.i18n import _
from companion.words.names import printable
from kivy_ui.parts.buttons import ROW
from kivy_ui.parts.heading import pager
from kivy_ui.presenters.hardware.first_check import card_name, checking, playing_on
from kivy_ui.presenters.intents import Examine
from kivy_ui.presenters.places import Hardware
from kivy_ui.presenters.view import View
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Scene

MOST_OUTPUTS = 9
PER_PAGE = 4
_WORST_FIRST = ("fault", "note", "ok")


def draw_sound(scene: Scene, rect: Rect, view: View, place: Hardware) -> None:
    sentence, rect = rect.top(46)
    if view.sound_cards:
        words = _("Tap an output to hear a test tune on it. The last one that you tap is used.")
    else:
        words = _("No sound card was found, so the app is silent. Plug in a USB speaker to hear it.")
    scene.text(sentence.inset(4, 0), words, 18)
    chosen = view.settings.sound.output
    outputs: dict[str | None, str] = {None: _("Find it by itself")}
    outputs.update({card: card_name(card) for card in view.sound_cards})
    for cell, (card, name) in zip(rect.grid(3, MOST_OUTPUTS // 3, 8), outputs.items(), strict=False):
        scene.button(
            f"output:{card or 'auto'}", cell, name, playing_on(card), chosen=card == chosen, icon=icons.SOUND
        )


def draw_findings(scene: Scene, rect: Rect, view: View, place: Hardware) -> None:
    footer, rect = rect.bottom(ROW)
    pages, again, first = footer.columns(3, 12)
    errand, theme = view.errand, scene.theme
    is_running = errand is not None and errand.is_running
    scene.button("examine", again, _("Check again"), None if is_running else Examine(), size=17)
    scene.button("first-check", first, _("The first start's questions"), checking(view), size=17)
    findings = sorted(errand.findings if errand else (), key=lambda row: _WORST_FIRST.index(row[1].level))
    if not findings:
        scene.text(rect, _("Checking…") if is_running else errand.words if errand else "", 22, align="centre")
    page = pager(scene, pages, place.page, lambda page: replace(place, page=page), len(findings), PER_PAGE)
    signs = {
        "fault": (icons.WARNING, theme.hot),
        "note": (icons.RING, theme.glow),
        "ok": (icons.TICK, theme.good),
    }
    for row, (subject, finding) in zip(rect.rows(PER_PAGE, 4), findings[page], strict=False):
        scene.box(row, theme.panel)
        sign, row = row.inset(10, 3).left(26, 10)
        title, words_room = row.left(110)
        scene.icon(sign, *signs[finding.level])
        scene.text(title, subject, 18, bold=True, squeeze=0.6)
        scene.text(words_room, printable(finding.text), 17, squeeze=0.6)
