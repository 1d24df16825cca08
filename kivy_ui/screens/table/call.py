"""A call, in its holder's colour."""

from kivy_ui.parts.buttons import ROW
from kivy_ui.parts.dice import token
from kivy_ui.parts.steps import numbered_steps
from kivy_ui.presenters.intents import PutAside
from kivy_ui.presenters.table.call import Call
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import NAME_SQUEEZE, Scene
from kivy_ui.scene.theme import CREAM, DEEP, MOON, PALE, PLAYERS, SEVEN, SUN, TOKEN

SLOT_WIDTHS = (150, 172, 122, 76)


def draw_call(scene: Scene, rect: Rect, call: Call, card: Rect, key: str, *, face_to_face: bool) -> None:
    """It rises from its card whenever the key changes."""
    with scene.piece(key, rect, rises_from=card):
        scene.box(rect, PLAYERS[call.colour].fill, 16)
        scene.box(rect, CREAM, 16, line=4)
        if face_to_face:
            far, near = rect.inset(4).rows(2, 2)
            scene.box(rect.centred(rect.w, 2), PLAYERS[call.colour].ink, radius=0)
            with scene.for_the_far_side(far):
                _half(scene, far, call)
            _half(scene, near, call)
        else:
            _whole(scene, rect.inset(4), call)


def _whole(scene: Scene, rect: Rect, call: Call) -> None:
    ink = PLAYERS[call.colour].ink
    figure, words = rect.left(min(rect.h * 0.84, 0.3 * rect.w), 4)
    _portrait(scene, figure, call)
    buttons, words = words.inset(8).bottom(62, 4)
    _buttons(scene, buttons.columns(SLOT_WIDTHS), call)
    head, words = words.top(68, 0)
    close, head = head.right(ROW + 4, 8)
    total, name = head.right(64, 6)
    _close(scene, close.top(ROW + 4)[0], call)
    token(scene, total, call.total, SEVEN if call.total == 7 else TOKEN, rim=ink)
    scene.text(name, call.name, 57, ink, bold=True, squeeze=NAME_SQUEEZE)
    question, words = words.top(38, 2)
    scene.text(question, call.question, 31, ink, bold=True)
    _details(scene, words.top(min(words.h, 100))[0], call, 22 if call.body else 19)


def _half(scene: Scene, rect: Rect, call: Call) -> None:
    ink = PLAYERS[call.colour].ink
    figure, rest = rect.left(rect.h * 0.84, 0)
    _portrait(scene, figure, call)
    close, rest = rest.inset(5).right(ROW, 5)
    buttons, words = rest.right(250, 6)
    _buttons(scene, buttons.grid(2, 2, 5), call)
    button, total = close.rows(2, 5)
    _close(scene, button, call)
    token(scene, total, call.total, SEVEN if call.total == 7 else TOKEN, rim=ink)
    name, words = words.top(41, 0)
    question, words = words.top(24, 0)
    scene.text(name, call.name, 35, ink, bold=True, squeeze=NAME_SQUEEZE)
    scene.text(question, call.question, 20, ink, bold=True)
    _details(scene, words, call, 18 if call.body else 16)


def _portrait(scene: Scene, rect: Rect, call: Call) -> None:
    """On white, parchment would not show."""
    backdrop = MOON.fill if call.colour == "white" else SUN.fill
    figure = rect.inset(3, 0).bottom(rect.w - 6)[0]
    scene.icon(figure._replace(y=figure.y - rect.w * 0.08), icons.dot(12, 12, 12), backdrop, rect.w * 0.94)
    scene.portrait(figure, call.tile)


def _details(scene: Scene, rect: Rect, call: Call, size: int) -> None:
    if call.steps:
        numbered_steps(scene, rect, call.steps, PLAYERS[call.colour], size)
    else:
        scene.text(rect.inset(0, 3), call.body, size, PLAYERS[call.colour].ink, top=True)


def _buttons(scene: Scene, cells: list[Rect], call: Call) -> None:
    main = DEEP if call.colour == "white" else PALE
    other = SUN._replace(fill="#d3d8de") if call.colour == "white" else DEEP
    for cell, choice in zip(cells, call.slots, strict=True):
        if choice:
            paint = main if choice.primary else other
            scene.button(
                f"answer:{choice.id}",
                cell,
                choice.label,
                choice.intent,
                paint=paint,
                note=choice.note,
                size=18,
            )


def _close(scene: Scene, rect: Rect, call: Call) -> None:
    scene.icon(rect, icons.CLOSE, PLAYERS[call.colour].ink, 30)
    scene.target("answer:close", rect, PutAside(call.id))
