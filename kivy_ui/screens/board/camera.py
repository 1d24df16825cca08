"""Reading the board with the camera: its live picture, and four taps if it finds no grid."""

from functools import partial

from msgspec.structs import replace

from companion.devices.board_camera import BoardReport
from companion.devices.camera import CameraReport
from companion.devices.signals import BoardLost, BoardSeen
from companion.i18n import _
from companion.words.verdicts import camera_verdict
from kivy_ui.intents import NOTHING, Change, Home
from kivy_ui.parts.heading import heading
from kivy_ui.parts.hexes import MapView
from kivy_ui.parts.live_picture import live_picture
from kivy_ui.parts.palette import MAP_GAP, PANEL
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Intent, Point, Scene, Target
from kivy_ui.screens.board.draft import BoardDraft
from kivy_ui.screens.board.entering import has_no_board, switching_on
from kivy_ui.screens.board.places import BoardCamera, BoardEntry, MapPainter
from kivy_ui.screens.registry import screen
from kivy_ui.view import View

MOST_DOUBTS = 4  # with more, the board may be half laid or badly seen, so the picture stays
TAPS = 4


def _review(seen: BoardSeen) -> Home:
    return Home(BoardEntry(BoardDraft.as_seen(seen.sight), degrees=seen.sight.degrees))


def _once_read(view: View, place: BoardCamera) -> Intent:
    seen = view.status.camera.board.news
    if not isinstance(seen, BoardSeen) or (place.taps is not None and not seen.by_taps):
        return NOTHING
    is_good = len(BoardDraft.as_seen(seen.sight).doubtful) <= MOST_DOUBTS
    return _review(seen) if is_good or seen.by_taps else NOTHING


@screen(BoardCamera, stays_open=has_no_board, on_devices=_once_read)
def draw(scene: Scene, view: View, place: BoardCamera) -> None:
    report = view.status.camera.board
    panel, stage = scene.area.right(PANEL, MAP_GAP)
    _picture(scene, stage, report, place)
    by_hand, panel = heading(scene, view, _("The board"), panel).bottom(52)
    button, words = panel.bottom(64)
    blank = BoardEntry(BoardDraft.blank(large=len(view.state.players) > 4))
    scene.button("by-hand", by_hand, _("Enter it by hand"), Home(blank), icon=icons.PENCIL)
    if place.taps is not None and report.state == "watching":
        _about_the_taps(scene, words, button, view, place)
        return
    title, advice = _words(report)
    headline, body = words.inset(2, 6).top(72)
    scene.text(headline, title, 23, bold=True)
    scene.text(body, advice, 19, scene.theme.soft, top=True)
    if report.state == "off":
        scene.button("camera-on", button, _("Switch it on"), switching_on(view), primary=True)
    elif isinstance(report.news, BoardSeen):
        scene.button("use", button, _("Show what it read"), _review(report.news), primary=True)
    elif report.news and report.news.why == "other_shape":
        scene.button("any-shape", button, _("Paint any shape"), Home(MapPainter()), primary=True)
    elif report.news:
        scene.button("four-taps", button, _("Tap four hexes"), Change(BoardCamera(())), primary=True)


def _words(report: BoardReport) -> tuple[str, str]:
    if report.state != "watching":
        verdict = camera_verdict(CameraReport(state=report.state))
        return verdict.headline, "" if report.state == "off" else verdict.remedy
    if isinstance(report.news, BoardSeen):
        return _("Some hexes are unclear"), _(
            "Lay every token, take hands away, and move any lamp that glares."
        )
    if report.news and report.news.why == "other_shape":
        return _("This map has another shape"), _("The camera reads the islands of 19 and of 30 hexes.")
    aim = _("Hold it above the middle, with the whole island in the picture.")
    return _("It has not found the board yet") if report.news else _("Point the camera at the board"), aim


def _about_the_taps(scene: Scene, rect: Rect, button: Rect, view: View, place: BoardCamera) -> None:
    news = view.status.camera.board.news
    has_failed = isinstance(news, BoardLost) and news.by_taps
    words, figure = rect.top(96)
    request = (
        _("Those are not the four. Try again.") if has_failed else _("Tap these four hexes in the picture.")
    )
    scene.text(words, request, 22, bold=True)
    hexes = BoardDraft.blank(large=len(view.state.players) > 4).shape.hexes
    small = MapView(figure, hexes, 0)
    for spot in hexes:
        is_wanted = spot in (hexes[0], hexes[2], hexes[-3], hexes[-1])
        small.hexagon(scene, spot, scene.theme.accent.fill if is_wanted else scene.theme.edge)
    scene.button(
        "again", button, _("Start again"), Change(BoardCamera(())) if place.taps else None, primary=has_failed
    )


def _picture(scene: Scene, stage: Rect, report: BoardReport, place: BoardCamera) -> None:
    if not (picture := live_picture(scene, stage, report.preview)):
        return
    for x, y in place.taps or ():
        mark = Rect.around(picture.x + x * picture.w, picture.y + y * picture.h, 26)
        scene.icon(mark, icons.dot(12, 12, 12), scene.theme.accent.fill)
        scene.icon(mark, icons.TICK, scene.theme.accent.ink, 18)
    if place.taps is not None and len(place.taps) < TAPS:
        scene.targets.append(Target("picture", picture, NOTHING, drag=partial(_tapped, picture, place)))


def _tapped(picture: Rect, place: BoardCamera, path: tuple[Point, ...], is_done: bool) -> Intent:
    x, y = path[-1]
    share = (x - picture.x) / picture.w, (y - picture.y) / picture.h
    return Change(replace(place, taps=(*(place.taps or ()), share))) if is_done else NOTHING
