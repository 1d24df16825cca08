"""Two tabs of the Hardware screen: where the sound goes, and what `doctor` finds."""

from msgspec.structs import replace

from companion.devices.driver import Level
from companion.doctor.finding import Finding
from companion.i18n import _
from companion.words.names import printable
from companion.words.verdicts import DeviceVerdict
from kivy_ui.intents import ChangeSettings, Examine, TrySound, in_order
from kivy_ui.parts.buttons import ROW
from kivy_ui.parts.heading import pager
from kivy_ui.parts.verdict import level_sign, verdict_banner
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Intent, Scene
from kivy_ui.screens.hardware.greeting import checking
from kivy_ui.screens.hardware.places import Hardware
from kivy_ui.view import View

MOST_OUTPUTS = 9
PER_PAGE = 4
_LEVELS: dict[str, Level] = {"fault": "warn", "note": "off", "ok": "ok"}  # the worst first


def draw_sound(scene: Scene, rect: Rect, view: View, place: Hardware) -> None:
    rect = verdict_banner(scene, rect, how_the_sound_stands(view), place, None)
    chosen = view.settings.sound.output
    outputs: dict[str | None, str] = {None: _("Find it by itself")}
    outputs.update({card: card_name(card) for card in view.sound_cards})
    for cell, (card, name) in zip(rect.grid(3, MOST_OUTPUTS // 3, 8), outputs.items(), strict=False):
        scene.button(
            f"output:{card or 'auto'}", cell, name, playing_on(card), chosen=card == chosen, icon=icons.SOUND
        )


def draw_findings(scene: Scene, rect: Rect, view: View, place: Hardware) -> None:
    """Draw the faults in plain words. Details has every finding, as `doctor` prints it."""
    job = view.job
    is_running = job is not None and job.is_running
    findings = sorted(job.findings if job else (), key=lambda row: list(_LEVELS).index(row[1].level))
    findings = [(_("Buttons") if subject == "GPIO" else subject, finding) for subject, finding in findings]
    waiting = DeviceVerdict(
        "waiting", _("Checking…") if is_running else _("Not checked"), job.words if job else ""
    )
    verdict = _verdict(findings) if findings else waiting
    footer, rect = verdict_banner(scene, rect, verdict, place, "").bottom(ROW)
    pages, again, first = footer.columns(3, 12)
    scene.button("examine", again, _("Check again"), None if is_running else Examine(), size=17)
    scene.button("first-check", first, _("The first start's questions"), checking(view), size=17)
    shown = findings if place.details else [row for row in findings if row[1].level != "ok"]
    page = pager(scene, pages, place.page, lambda page: replace(place, page=page), len(shown), PER_PAGE)
    for row, (subject, finding) in zip(rect.rows(PER_PAGE, 4), shown[page], strict=False):
        scene.box(row, scene.theme.panel)
        sign, row = row.inset(16, 1).left(26, 16)
        title, words = row.left(110)
        level_sign(scene, sign, _LEVELS[finding.level])
        scene.text(title, subject, 18, bold=True, squeeze=0.6)
        scene.text(words, printable(finding.text if place.details else finding.plain), 17, squeeze=0.5)


def _verdict(findings: list[tuple[str, Finding]]) -> DeviceVerdict:
    faulty = list(dict.fromkeys(subject for subject, finding in findings if finding.level == "fault"))
    if faulty:
        return DeviceVerdict(
            "warn",
            _("To be mended: {subjects}").format(subjects=", ".join(faulty)),
            _("The list says what to do."),
        )
    has_notes = any(finding.level == "note" for _subject, finding in findings)
    return DeviceVerdict(
        "ok",
        _("All is well"),
        _("You can play. Nothing below is needed for that.") if has_notes else _("You can play."),
    )


def how_the_sound_stands(view: View) -> DeviceVerdict:
    if view.has_played and not view.settings.sound.muted:
        return DeviceVerdict(
            "ok", _("Sound can be played"), _("Tap an output to hear it. The last one that you tap is used.")
        )
    if not view.sound_cards:
        return DeviceVerdict(
            "off",
            _("No speaker was found"),
            _("The app works without one. To hear it, plug in a USB speaker."),
        )
    if view.has_played is False:
        return DeviceVerdict(
            "warn", _("The sound could not be played"), _("Check the speaker's cable, and try again.")
        )
    headline = _("The sound is off") if view.settings.sound.muted else _("A speaker is plugged in")
    return DeviceVerdict(
        "waiting", headline, _("Tap an output to hear it. The last one that you tap is used.")
    )


def playing_on(card: str | None) -> Intent:
    return in_order(ChangeSettings({"sound.output": card, "sound.muted": False}), TrySound(speech=False))


def card_name(card: str) -> str:
    if card.startswith("vc4hdmi"):
        return f"HDMI {card.removeprefix('vc4hdmi')}".strip()
    return _("Headphone socket") if card == "Headphones" else card
