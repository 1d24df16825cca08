"""A player's card: in full, and as a slim chip for when something else has the screen."""

from collections.abc import Callable, Sequence

from companion.i18n import _
from companion.rules.tiles import TILES
from kivy_ui.intents import Choice
from kivy_ui.parts import number_tokens
from kivy_ui.parts.buttons import ROW
from kivy_ui.parts.card_facts import Card
from kivy_ui.parts.dice import token
from kivy_ui.parts.tiles import face, number_badge, side_sign, tile_ground
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import AS_DRAWN, NAME_SQUEEZE, Intent, Scene
from kivy_ui.scene.theme import (
    ALARM,
    CREAM,
    DEEP,
    INK,
    MOON,
    ON_MOON,
    ON_SUN,
    PALE,
    PLAYERS,
    SUN,
    Paint,
)

BAND, FOOT, PAYOUT = 40, 54, 34
LEAST_ART = 36  # the height below which the helper's picture is left out
WIDE = 170  # from this width, there is room for more words


def player_card(scene: Scene, rect: Rect, card: Card, tapped: Intent | None) -> None:
    with scene.piece(f"card:{card.seat}:{card.tile}", rect, side=card.moon):
        if card.on_turn or card.is_paired:
            scene.box(rect.inset(-4), scene.theme.ink, 15, line=3 if card.on_turn else 1)
        paint = tile_ground(scene, rect, card.moon)
        band, body = rect.top(BAND, 0)
        _name_band(scene, band, card)
        if card.build and card.knight:
            tools, body = body.bottom(ROW + 4, 0)
            _tools(scene, tools.top(ROW)[0].inset(4, 0), card)
        if card.gains or card.blocked:
            row, body = body.top(PAYOUT, 0)
            payouts(scene, row.bottom(PAYOUT - 3)[0].inset(3, 0), card)
        label, tokens, foot, art = _layout(body, card)
        earlier = art.inset(1).top(ROW)[0].right(ROW)[0]
        if card.earlier and art.h < ROW + 2:
            label, tokens, foot, art = _layout(body, card._replace(tokens=()))
            earlier, foot = body.bottom(FOOT, 0)[0].right(ROW, 0)
        if art.h >= LEAST_ART:
            _art(scene, art, card)
        has_button = foot is not None and _foot(scene, foot, card, paint)
        if tokens:
            number_tokens.draw_on_card(scene, tokens, card, label)
    if tokens and card.about_tokens and card.about_tokens.intent:
        scene.target(card.about_tokens.id, tokens.inset(0, 1), card.about_tokens.intent)
    if tapped:
        height = art.y + art.h - rect.y + FOOT * (not has_button and not tokens)
        scene.target(f"card:{card.seat}", rect._replace(h=height), tapped)
    if card.earlier:
        _earlier_call(scene, earlier.centred(ROW), card.earlier)


def numbered_cards(scene: Scene, row: Rect, cards: Sequence[Card], tapped: Callable[[Card], Intent]) -> None:
    """Draw the cards side by side, each tile with the number by which it is found in the box."""
    for card, rect in zip(cards, row.inset(4).columns(len(cards), 9), strict=True):
        player_card(scene, rect, card, tapped(card))
        number_badge(
            scene, rect.inset(4, BAND + 4).top(28)[0].right(28)[0], card.tile, MOON if card.moon else SUN
        )


def _layout(body: Rect, card: Card) -> tuple[str, Rect | None, Rect | None, Rect]:
    """The tokens' label, and the places of the tokens, the foot and the picture.

    Hilda's numbers take the foot's place. If the foot is needed they go above it, where there is room.
    """
    foot, art = body.bottom(FOOT, 0)
    height = number_tokens.height_on_card(card, body.w) if card.tokens else 0
    takes_the_foot = card.tokens and not (card.use or card.reminder or card.asleep)
    if takes_the_foot:
        tokens, art = body.bottom(min(height, body.h - (ROW - BAND)), 0)
    elif card.tokens and art.h - height >= LEAST_ART:
        tokens, art = art.bottom(height, 0)
    else:
        return "", None, foot, art
    if card.may_be_blocked:
        label = _("Hilda: robber here?") if body.w >= WIDE else _("Robber here?")
    else:
        label = _("Hilda: my numbers") if body.w >= WIDE and takes_the_foot else _("My numbers")
    return label, tokens, None if takes_the_foot else foot, art


def _earlier_call(scene: Scene, rect: Rect, call: Choice) -> None:
    """Draw the token of a roll on which Hilda got no answer."""
    assert call.intent
    token(scene, rect.inset(5), int(call.label), rim=INK)
    badge = rect.inset(1).bottom(19)[0].right(19)[0]
    scene.icon(badge, icons.dot(12, 12, 12, INK) + icons.QUESTION, AS_DRAWN)
    scene.target(call.id, rect, call.intent, radius=ROW / 2)


def slim_card(scene: Scene, rect: Rect, card: Card, tapped: Intent) -> None:
    """Draw a card as a chip, with only what cannot wait: the payout, and the way to use the helper."""
    paint = PLAYERS[card.colour]
    scene.box(rect, paint.fill)
    if use := card.use:
        button, rect = rect.right(66 if rect.w < WIDE else 74, 0)
        look = paint if card.is_use_early else DEEP
        scene.button(use.id, button.inset(3), use.label, use.intent, paint=look, size=17)
        if card.is_use_early:
            scene.box(button.inset(5), paint.ink, 9, line=1)
    scene.target(f"card:{card.seat}", rect, tapped)
    words = rect.inset(4)
    paid = card.gains or card.blocked
    if words.w >= (150 if paid else 110):
        picture, words = words.left(min(words.h, 0.34 * words.w), 6)
        face_with_side(scene, picture, card)
    name, below = words.top(22, 0)
    _name(scene, name.inset(2, 0), card, 17, paint.ink)
    if paid:
        payouts(scene, below, card)
    else:
        scene.text(below.inset(2, 0), TILES[card.tile].name, 16, paint.ink, squeeze=0.6)


def payouts(scene: Scene, rect: Rect, card: Card) -> None:
    """Draw what the open roll paid, and then what the robber withheld, struck through."""
    pills = [*card.gains, *((resource, 0) for resource in card.blocked)]
    row = rect.centred(min(rect.w, 3.3 * rect.h * len(pills)), rect.h)
    for cell, (resource, count) in zip(row.columns(len(pills), 2), pills, strict=True):
        scene.box(cell, PALE.fill if count else ON_SUN.fill, cell.h / 2)
        scene.box(cell, INK, cell.h / 2, line=1)
        inside = cell.centred(min(cell.w - 6, 2.2 * cell.h), cell.h - 2)
        first, second = inside.left(min(cell.h - 4, cell.w * 0.46), 0)
        if count:
            scene.sign(first, resource)
            words = f"+{count}" if cell.w >= 66 else str(count)
            scene.text(second, words, int(cell.h * 0.76), INK, bold=True, align="centre", squeeze=0.6)
        else:
            scene.sign(first, "robber")
            scene.sign(second, resource, first.w)
            scene.icon(second, icons.stroked("M3 21L21 3", 3), ALARM.fill, first.w)


def _name_band(scene: Scene, band: Rect, card: Card) -> None:
    paint = PLAYERS[card.colour]
    scene.box(band, paint.fill)
    scene.box(band.bottom(12)[0], paint.fill, radius=0)
    if card.colour == "white":
        scene.box(band.bottom(1)[0], "#00000040", radius=0)
    name = band.inset(7, 2)
    if card.points is not None:
        points, name = name.right(30 if card.points < 10 else 38, 3)
        star, count = points.left(15, 1)
        scene.icon(star, icons.STAR, paint.ink)
        scene.text(count, str(card.points), 20, paint.ink, bold=True, squeeze=0.6)
    if card.can_be_named:
        pencil, name = name.right(20, 3)
        scene.icon(pencil, icons.PENCIL, paint.ink)
    _name(scene, name, card, 26, paint.ink)


def _name(scene: Scene, rect: Rect, card: Card, size: int, ink: str) -> None:
    if (card.on_turn or card.is_paired) and rect.w > 100:  # in a narrow one, the frame says so
        marker, rect = rect.left(14, 3)
        scene.icon(marker, icons.TURN if card.on_turn else icons.PAIRED_TURN, ink)
    scene.text(rect, card.name, size, ink, bold=True, squeeze=NAME_SQUEEZE if rect.w > 90 else 0.3)


def _art(scene: Scene, rect: Rect, card: Card) -> None:
    figure = rect.bottom(rect.h - 3)[0].inset(2, 0)
    with scene.piece(f"tile:{card.tile}", figure, home=card.seat):
        scene.portrait(figure, card.tile, faded=card.asleep, zoom=1.2)
    if card.asleep:
        scene.icon(rect, icons.SLEEP, CREAM if card.moon else INK, min(rect.w, rect.h) * 0.62)
    corners, size = rect.inset(4), 34 if rect.w >= WIDE else 26
    side_sign(scene, corners.top(size)[0].left(size)[0], card.moon)
    awards = [icons.SWORD] * card.largest_army + [icons.ROAD] * card.longest_road
    column = corners.top(size, 0)[1].left(24)[0].top(50)[0].rows(2, 2)
    row = corners.left(size, 0)[1].top(24)[0].left(50)[0].columns(2, 2)
    for cell, award in zip(column if corners.h >= size + 50 else row, awards, strict=False):
        scene.icon(cell, icons.dot(12, 12, 12), scene.theme.accent.fill)
        scene.icon(cell, award, INK, 16)


def face_with_side(scene: Scene, rect: Rect, card: Card) -> None:
    face(scene, rect, card.tile, moon=card.moon, faded=card.asleep)
    size = max(17, rect.h * 0.36)
    side_sign(scene, rect.top(size)[0].left(size)[0], card.moon)


def _foot(scene: Scene, rect: Rect, card: Card, paint: Paint) -> bool:
    """Draw the helper's name and perhaps a button, and say whether there is one."""
    name, words = TILES[card.tile].name, rect.inset(5, 3)
    scene.box(rect.top(1)[0], ON_MOON.fill if card.moon else ON_SUN.fill, radius=0)
    if choice := card.use or card.reminder:
        loud = PALE if card.moon else DEEP
        is_loud = choice is card.use and not card.is_use_early
        look = scene.theme.accent if choice.primary else loud if is_loud else _quiet(card)
        label, note = choice.label, "" if name in choice.label else name
        if choice is card.use and rect.w >= WIDE:
            label, note = _("Use {tile}").format(tile=name), card.detail
        scene.button(choice.id, words, label, choice.intent, paint=look, note=note, size=20)
        return True
    title, detail = words.top(28, 0)
    scene.text(title, name, 24, paint.ink, bold=True, align="centre")
    scene.text(detail, card.detail, 16, paint.soft, align="centre", squeeze=0.55)
    return False


def _tools(scene: Scene, row: Rect, card: Card) -> None:
    for cell, choice, icon in zip(
        row.columns(2, 4), (card.build, card.knight), (icons.HOUSE, icons.SWORD), strict=True
    ):
        assert choice
        scene.icon_button(choice.id, cell, icon, choice.label, choice.intent, _quiet(card))


def _quiet(card: Card) -> Paint:
    return ON_MOON if card.moon else ON_SUN
