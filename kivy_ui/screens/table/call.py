"""A call, in its holder's colour."""

from kivy_ui.intents import PutAside
from kivy_ui.parts.buttons import ROW
from kivy_ui.parts.dice import token
from kivy_ui.parts.robber import robber_numbers
from kivy_ui.parts.steps import numbered_steps
from kivy_ui.parts.tiles import portrait_on_a_disc
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import NAME_SQUEEZE, Scene
from kivy_ui.scene.theme import CREAM, DEEP, PALE, PLAYERS, SEVEN, SUN, TOKEN, Paint
from kivy_ui.screens.table.presenters.call import Call

SLOT_WIDTHS = (144, 168, 136, 72)
ROBBER_ROWS = 108  # the height of her numbers and of the answers under them


def draw_call(scene: Scene, rect: Rect, call: Call, card: Rect, key: str, *, face_to_face: bool) -> None:
    """Draw a call. It rises from its card whenever the key changes."""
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


def draw_call_beside_a_map(scene: Scene, rect: Rect, call: Call, key: str, *, face_to_face: bool) -> None:
    """Draw a call narrow, beside the map that answers it."""
    assert call.robber
    ink = PLAYERS[call.colour].ink
    with scene.piece(key, rect):
        scene.box(rect, PLAYERS[call.colour].fill, 16)
        scene.box(rect, CREAM, 16, line=4)
        buttons, words = rect.inset(12).bottom(56, 4)
        _other_answers(scene, buttons, call)
        if face_to_face:
            far, words = words.top(52, 4)
            with scene.facing(far, not scene.is_turned):
                scene.text(
                    far, f"{call.name}: {call.question}", 22, ink, bold=True, align="centre", squeeze=0.5
                )
        head, words = words.top(96 if face_to_face else 132, 4)
        figure, head = head.left(head.h * 0.86, 6)
        portrait_on_a_disc(scene, figure, call.tile, call.colour)
        signs, name = head.top(ROW + 4, 0)
        close, signs = signs.right(ROW + 4, 4)
        _close(scene, close, call)
        token(scene, signs.right(ROW + 4)[0], call.total, rim=ink)
        scene.text(name, call.name, 48, ink, bold=True, squeeze=0.4)
        question, body = words.top(40, 2)
        scene.text(question, call.question, 31, ink, bold=True)
        _details(scene, body, call, 21)


def _whole(scene: Scene, rect: Rect, call: Call) -> None:
    ink = PLAYERS[call.colour].ink
    figure, words = rect.left(min(rect.h * 0.84, 0.3 * rect.w), 4)
    portrait_on_a_disc(scene, figure, call.tile, call.colour)
    buttons, words = words.inset(8).bottom(ROBBER_ROWS + 8 if call.robber else 62, 4)
    if call.robber:
        _robber_rows(scene, buttons, call)
    elif call.seats:
        _seats(scene, buttons.columns(len(call.seats), 4), call)
    else:
        _buttons(scene, buttons.columns(_widths(call)), call)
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
    width = max(310, (ROW + 4) * len(call.robber.numbers)) if call.robber else 310
    rest = rect
    if width < 330:
        figure, rest = rect.left(min(rect.h * 0.84, 96), 0)
        portrait_on_a_disc(scene, figure, call.tile, call.colour)
    close, rest = rest.inset(5).right(ROW, 5)
    buttons, words = rest.right(width, 6)
    if call.robber:
        _robber_rows(scene, buttons, call)
    elif call.seats:
        _seats(scene, buttons.grid(3, 2, 5), call)
    else:
        _buttons(scene, _two_rows(buttons, call), call)
    button, total = close.rows(2, 5)
    _close(scene, button, call)
    token(scene, total, call.total, SEVEN if call.total == 7 else TOKEN, rim=ink)
    name, words = words.top(37 if call.steps else 41, 0)
    question, words = words.top(24, 0)
    scene.text(name, call.name, 32 if call.steps else 35, ink, bold=True, squeeze=NAME_SQUEEZE)
    scene.text(question, call.question, 20, ink, bold=True)
    if words.w > 240:
        scene.text(words.inset(0, 2), " ".join(call.steps[:2]) or call.body, 18, ink, top=True)


def _two_rows(rect: Rect, call: Call) -> list[Rect]:
    """The places of a half's four buttons. One that is alone in its row takes all of it."""
    rows = rect.rows(2, 5) if any(call.slots[2:]) else [rect, rect]
    pairs = call.slots[:2], call.slots[2:]
    return [
        cell
        for row, pair in zip(rows, pairs, strict=True)
        for cell in (row.columns(2, 5) if all(pair) else [row, row])
    ]


def _details(scene: Scene, rect: Rect, call: Call, size: int) -> None:
    if call.steps:
        numbered_steps(scene, rect, call.steps, PLAYERS[call.colour], size)
    else:
        scene.text(rect.inset(0, 3), call.body, size, PLAYERS[call.colour].ink, top=True)


def _widths(call: Call) -> tuple[int, ...]:
    """The buttons' shares of the row.

    The two answers to an unsure call share the row. Any other button keeps its place.
    """
    return (1, 1, 0, 0) if call.id in ("when-call", "fell-call") and not call.slots.other else SLOT_WIDTHS


def _main_paint(call: Call) -> Paint:
    return DEEP if call.colour == "white" else PALE


def _other_paint(call: Call) -> Paint:
    return SUN._replace(fill="#d3d8de") if call.colour == "white" else DEEP


def _buttons(scene: Scene, cells: list[Rect], call: Call) -> None:
    """Draw the call's buttons. Skip is only an outline, so that it is not taken for the button beside it."""
    for cell, choice in zip(cells, call.slots, strict=True):
        if not choice:
            continue
        paint = _main_paint(call) if choice.primary else _other_paint(call)
        paint = PLAYERS[call.colour] if choice.id == "skip" else paint
        scene.button(f"answer:{choice.id}", cell, choice.label, choice.intent, paint=paint, note=choice.note)
        if choice.id == "skip":
            scene.box(cell, paint.ink, line=1)


def _seats(scene: Scene, cells: list[Rect], call: Call) -> None:
    for cell, choice in zip(cells, call.seats, strict=False):
        paint = PLAYERS[choice.colour or call.colour]
        scene.button(f"answer:{choice.id}", cell, "", choice.intent, paint=paint)
        scene.box(cell, PLAYERS[call.colour].ink, line=2)
        scene.text(cell.inset(5), choice.label, 18, paint.ink, bold=True, align="centre", squeeze=0.3)


def _robber_rows(scene: Scene, rect: Rect, call: Call) -> None:
    assert call.robber
    numbers, others = rect.rows(2, 5)
    robber_numbers(scene, numbers, call.robber.numbers, SUN if call.colour == "white" else PALE)
    _other_answers(scene, others, call)


def _other_answers(scene: Scene, row: Rect, call: Call) -> None:
    assert call.robber
    spared, pirate = call.robber.not_on_me, call.robber.pirate
    if pirate:
        button, row = row.right(row.w * 0.45, 5)
        scene.button(pirate.id, button, pirate.label, pirate.intent, paint=_other_paint(call))
    scene.button(spared.id, row, spared.label, spared.intent, paint=_main_paint(call), size=22)


def _close(scene: Scene, rect: Rect, call: Call) -> None:
    scene.icon(rect, icons.CLOSE, PLAYERS[call.colour].ink, 30)
    scene.target("answer:close", rect, PutAside(call.id))
