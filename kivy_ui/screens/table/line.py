"""Under the cards: the roll, one line, and the offer."""

from companion.i18n import _
from kivy_ui.parts.buttons import ROW, choice_button
from kivy_ui.parts.card import WIDE
from kivy_ui.parts.dice import pair_of_dice, token
from kivy_ui.parts.hexes import board_of, small_map
from kivy_ui.parts.robber import robber_numbers
from kivy_ui.parts.steps import numbered_steps
from kivy_ui.parts.tiles import small_tile
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import NAME_SQUEEZE, Scene
from kivy_ui.scene.theme import DEEP, PALE, PLAYERS, SEVEN, SUN, TOKEN, Paint
from kivy_ui.screens.table.presenters.line import Line
from kivy_ui.screens.table.presenters.robber import RobberAnswers
from kivy_ui.view import View

HEIGHT = 102
ROBBER_ROW = 56
MOST_IN_A_ROW = 6
LEAST_WORDS = 250  # the width that the offer must leave


def height_of(line: Line) -> float:
    return HEIGHT - 16 + ROBBER_ROW if line.robber else HEIGHT


def draw_line(scene: Scene, rect: Rect, view: View, line: Line) -> None:
    theme = scene.theme
    scene.box(rect, theme.panel, 14)
    if line.urgent:
        scene.box(rect, theme.glow, 14, line=3)
    if line.robber:
        row, rect = rect.bottom(ROBBER_ROW, 0)
        _robber_row(scene, row, line.robber)
    inside = rect.inset(8, 2)
    if line.is_only_words:
        words = inside
    elif line.photo:
        words = _photo(scene, inside, line.photo)
    elif line.corner or line.hex:
        figure, words = inside.left(84, 6)
        small_map(scene, figure, board_of(view.state), line.corner, line.hex)
    elif line.total:
        disc, words = inside.left(78, 8)
        token(scene, disc, line.total, SEVEN if line.total == 7 else TOKEN)
    elif line.wants_a_total:
        disc, words = inside.left(78, 8)
        scene.icon(disc, icons.dot(12, 12, 12), theme.accent.fill, 72)
        scene.icon(disc, icons.QUESTION, theme.accent.ink, 60)
    else:
        words = _roll(scene, inside, view)
    if line.choices:
        words = _choices(scene, words, line)
    elif not line.robber:
        words = _offer(scene, words, view.state.offer)
    elif line.robber.pirate:
        button, words = words.right(130, 8)
        choice_button(scene, button.centred(button.w, 60), line.robber.pirate)
    if line.steps:
        numbered_steps(
            scene,
            words.inset(0, 6 if len(line.steps) < 3 else 2),
            line.steps,
            Paint(theme.panel, theme.ink),
            18,
        )
    elif words.h < 60:
        scene.text(words, f"{line.title} {line.body}", 20, bold=True)
    elif line.body:
        title, body = words.inset(0, 3).rows((1, 1) if len(line.body) < 60 else (1, 2), 0)
        scene.text(title.bottom(min(title.h, 44))[0], line.title, 22, bold=True, squeeze=NAME_SQUEEZE)
        scene.text(body, line.body, 18, theme.soft, top=True, squeeze=NAME_SQUEEZE)
    else:
        scene.text(words, line.title, 22, bold=True)


def _robber_row(scene: Scene, row: Rect, answers: RobberAnswers) -> None:
    """Draw the robber's numbers in the colour of Hilda's holder, who is the one to answer."""
    paint, is_white = PLAYERS[answers.colour], answers.colour == "white"
    scene.box(row, paint.fill, 14)
    spared, row = row.inset(5, 4).right(124, 4)
    label, numbers = row.left(max(110, min(190, row.w - (ROW + 4) * len(answers.numbers) - 2)), 4)
    name, question = label.inset(3, 2).rows(2, 0)
    scene.text(name, answers.name, 18, paint.ink, bold=True, squeeze=0.3)
    scene.text(
        question,
        _("Is the robber on one?") if label.w > WIDE else _("Robber here?"),
        16,
        paint.ink,
        squeeze=0.5,
    )
    robber_numbers(scene, numbers, answers.numbers, SUN if is_white else PALE)
    scene.button(answers.not_on_me.id, spared, answers.not_on_me.label, answers.not_on_me.intent, paint=DEEP)


def _photo(scene: Scene, rect: Rect, jpeg: bytes) -> Rect:
    """Draw the camera's picture on the left, and return the rest."""
    height = min(88, rect.h - 6)
    picture, rest = rect.left(2 * height, 12)
    scene.photo(picture.centred(2 * height, height), jpeg)
    return rest


def _roll(scene: Scene, rect: Rect, view: View) -> Rect:
    """Draw the last roll on the left, and return the rest."""
    thrown, half = view.state.roll, view.status.half_roll
    disc, rest = rect.left(78, 8)
    if half:
        scene.text(disc, f"{half}+?", 40, bold=True, align="centre")
    elif thrown:
        token(scene, disc, thrown.total, SEVEN if thrown.total == 7 else TOKEN)
    else:
        scene.icon(disc, icons.DIE, scene.theme.edge, 60)
    if faces := ((half, None) if half else thrown and thrown.dice):
        dice, rest = rest.left(34, 12)
        pair_of_dice(scene, dice, faces)
    return rest


def _choices(scene: Scene, rect: Rect, line: Line) -> Rect:
    """Draw the line's buttons, and return the rest. A button for each player takes a row of its own."""
    choices = line.choices
    if len(choices) > MOST_IN_A_ROW:
        row, words = rect.bottom(ROW, 2)
        last, words = words.right(130, 8)
        choice_button(scene, last, choices[-1], prefix="answer:")
        choices = choices[:-1]
    elif choices[0].colour:
        row, words = rect.inset(0, 4).bottom(ROW + 4, 0)
    else:
        row, words = rect.right(min(160 * len(line.choices), 370), 10)
        row = row.centred(row.w, 66)
    for cell, choice in zip(row.columns(len(choices)), choices, strict=True):
        choice_button(scene, cell, choice, prefix="answer:")
    return words


def _offer(scene: Scene, rect: Rect, offer: tuple[str, ...]) -> Rect:
    """Draw the offer in one row or, where that would crowd the words out, in two. Return the rest."""
    caption: Rect | None
    width = min(72, (rect.w - LEAST_WORDS) / len(offer) - 4)
    if width >= 54:
        tiles, words = rect.right(len(offer) * (width + 4) - 4, 8)
        caption, tiles = tiles.top(19, 0)
        cells = tiles.top(tiles.h - 3)[0].columns(len(offer), 4)
    else:
        columns = -(-len(offer) // 2)
        tiles, words = rect.right(columns * 58 - 2, 8)
        cells = tiles.grid(columns, 2, 2)
        caption = cells.pop(0) if len(cells) > len(offer) else None
    if caption:
        scene.text(caption, _("Offer"), 15, scene.theme.soft, align="centre", squeeze=0.6)
    for cell, tile in zip(cells, offer, strict=False):
        small_tile(scene, cell, tile)
    return words
