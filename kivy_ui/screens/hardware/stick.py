"""A USB stick: back up, restore, or export a game."""

from msgspec.structs import replace

from companion.i18n import _
from companion.jobs.stick import Stick
from companion.store.seats import with_names_of_today
from companion.words.games import length, outcome
from kivy_ui.intents import (
    Back,
    Choice,
    CopyToStick,
    FetchBackup,
    ListBackups,
    Open,
    in_order,
)
from kivy_ui.parts.buttons import choice_button
from kivy_ui.parts.heading import heading, paged_heading
from kivy_ui.scene import icons
from kivy_ui.scene.scene import Intent, Scene
from kivy_ui.screens.hardware.places import StickScreen
from kivy_ui.screens.registry import screen
from kivy_ui.view import View

PER_PAGE = 6


@screen(StickScreen)
def draw(scene: Scene, view: View, place: StickScreen) -> None:
    stick = view.sticks[-1] if view.sticks and not (view.job and view.job.is_running) else None
    if stick and (choices := _choices(view, place, stick)):
        title = _("Which game?") if place.choosing == "game" else _("Which backup?")
        body, page = paged_heading(
            scene, view, title, place.page, lambda page: replace(place, page=page), len(choices), PER_PAGE
        )
        for row, choice in zip(body.rows(PER_PAGE), choices[page], strict=False):
            choice_button(scene, row, choice, size=20)
        return
    buttons, status = heading(scene, view, _("Backup on a USB stick")).bottom(150, 10)
    words, is_warning = stick_words(view)
    scene.box(status, scene.theme.panel, 14)
    sign, sentence = status.inset(24, 12).left(90, 24)
    scene.icon(
        sign, icons.STICK, scene.theme.hot if is_warning else scene.theme.good if stick else scene.theme.edge
    )
    scene.text(sentence, words, 26, scene.theme.hot if is_warning else "", bold=True)
    if place.choosing:
        return
    jobs: dict[str, tuple[str, str, Intent | None]] = {
        "backup": (_("Back up everything"), icons.SAVE, stick and CopyToStick(stick, None)),
        "restore": (
            _("Restore a backup"),
            icons.UNDO,
            stick and in_order(ListBackups(stick), Open(StickScreen("backup"))),
        ),
        "export": (
            _("Export a game"),
            icons.CHART,
            Open(StickScreen("game")) if stick and view.snapshot.games else None,
        ),
    }
    for cell, (name, (label, icon, intent)) in zip(buttons.columns(3, 10), jobs.items(), strict=True):
        scene.button(name, cell, label, intent, icon=icon, primary=name == "backup", size=20)


def _choices(view: View, place: StickScreen, stick: Stick) -> list[Choice]:
    if place.choosing == "backup" and view.job:
        names = view.job.files
        return [
            Choice(f"file:{name}", name[-60:], in_order(Back(), FetchBackup(stick, name))) for name in names
        ]
    games = view.snapshot.games if place.choosing == "game" and view.snapshot.games else {}
    return [
        Choice(
            f"game:{number}",
            f"{number}. {outcome(with_names_of_today(view.snapshot.shelf, number, game))}",
            in_order(Back(), CopyToStick(stick, number)),
            note=" · ".join(filter(None, (game.began, length(game.tally)))),
        )
        for number, game in games.items()
    ]


def stick_words(view: View) -> tuple[str, bool]:
    """How the stick's job stands, and whether that is a warning."""
    job = view.job if view.job and view.job.kind != "doctor" else None
    if job and job.is_running:
        return _("Working. Leave the stick in."), True
    if job and job.words and (view.sticks or job.has_failed):
        return job.words, job.has_failed
    if not view.sticks:
        return _("Plug a USB stick into any free socket. It needs FAT32 or exFAT, as most are sold."), False
    return _("Nothing on the stick is changed or deleted."), False
