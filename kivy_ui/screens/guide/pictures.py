"""A picture for each page of How to play, made of the tiles themselves."""

from companion.i18n import _
from kivy_ui.parts.card_facts import NumberToken
from kivy_ui.parts.dice import token
from kivy_ui.parts.number_tokens import large_token
from kivy_ui.parts.tiles import named_face, number_badge, side_sign
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Scene
from kivy_ui.scene.theme import INK, PLAYERS, SEVEN, SUN, TOKEN

TILE = 104, 124  # its width and height


def stack(scene: Scene, rect: Rect) -> None:
    """Draw the starting tiles fanned out, with the highest on top."""
    for depth, tile in enumerate(("asla", "yngvi", "hilda", "hogni")):
        x, y = rect.centre
        place = Rect.around(x + (depth - 1.5) * 40, y + (depth - 1.5) * 44, 150, 176)
        scene.box(place.inset(-2), INK, 13)
        if tile == "hogni":
            named_face(scene, place, tile)
        else:
            scene.box(place, SUN.fill)
        number_badge(scene, place.inset(6).top(30)[0].left(30)[0], tile)


def offer(scene: Scene, rect: Rect) -> None:
    for cell, tile in zip(
        rect.centred(250, 290).grid(2, 2, 10), ("thorolf", "diara", "gregor", "kaja"), strict=True
    ):
        _tile(scene, cell, tile)


def own_turn(scene: Scene, rect: Rect) -> None:
    roll, arrow, helper = rect.centred(rect.w, 300).rows((80, 44, 170), 0)
    token(scene, roll, 8)
    scene.icon(arrow, icons.DOWN, scene.theme.glow, 34)
    _tile(scene, helper.centred(146, helper.h), "stina")


def sun_and_moon(scene: Scene, rect: Rect) -> None:
    for row, word, tile in zip(rect.rows(2), (_("Keep"), _("Exchange")), ("asla", "kaja"), strict=True):
        _from_one_to_another(scene, row, word, "asla", tile, moon=tile == "asla")


def waking(scene: Scene, rect: Rect) -> None:
    _asleep(scene, rect.centred(190, 224), "thorolf")


def _asleep(scene: Scene, place: Rect, tile: str) -> None:
    scene.box(place, SUN.fill)
    scene.portrait(place.inset(6, 0), tile, faded=True)
    scene.icon(place, icons.SLEEP, INK, place.w * 0.63)
    side_sign(scene, place.inset(6).top(place.w * 0.18)[0].left(place.w * 0.18)[0], moon=False)


def any_roll(scene: Scene, rect: Rect) -> None:
    for row, total, tile in zip(rect.rows(2), (9, 7), ("hilda", "thorolf"), strict=True):
        roll, arrow, helper = row.centred(250, TILE[1]).columns((70, 50, TILE[0]), 4)
        token(scene, roll, total, SEVEN if total == 7 else TOKEN)
        scene.icon(arrow, icons.NEXT, scene.theme.glow, 34)
        _tile(scene, helper, tile)


def paired(scene: Scene, rect: Rect) -> None:
    _six_seats(scene, rect, {0: icons.DIE, 3: icons.TURN})


def special_building(scene: Scene, rect: Rect) -> None:
    _six_seats(scene, rect, dict.fromkeys(range(6), icons.HOUSE) | {0: icons.DIE})


def catching_up(scene: Scene, rect: Rect) -> None:
    """Draw a sleeping helper being woken, and the robber being put on a number."""
    woken, blocking = rect.rows((3, 2))
    _from_one_to_another(scene, woken, _("Wake"), "thorolf", "thorolf", moon=False, sleeps_first=True)
    tokens = NumberToken(5, False, False), NumberToken(8, True, False), NumberToken(10, False, False)
    for cell, shown in zip(blocking.centred(270, 64).columns(3, 26), tokens, strict=True):
        large_token(scene, cell, shown)


def _six_seats(scene: Scene, rect: Rect, signs: dict[int, str]) -> None:
    """Draw six seats around a table. Those with a sign stand out."""
    x, y = rect.centre
    seats = ((0, 110), (-96, 55), (-96, -55), (0, -110), (96, -55), (96, 55))
    scene.icon(Rect.around(x, y, 110), icons.HEX, scene.theme.edge)
    for seat, ((across, down), paint) in enumerate(zip(seats, PLAYERS.values(), strict=True)):
        place = Rect.around(x + across, y + down, 76 if seat in signs else 44)
        scene.icon(place, icons.dot(12, 12, 12), paint.fill)
        if seat in signs:
            scene.icon(place, signs[seat], paint.ink, 38)


def this_screen(scene: Scene, rect: Rect) -> None:
    call, strip = rect.centred(rect.w - 24, 250).rows((190, 50), 10)
    scene.box(call, PLAYERS["blue"].fill, 14)
    scene.portrait(call.inset(30, 0), "hilda")
    for total, cell in enumerate(strip.columns(5), 5):
        token(scene, cell, total, SEVEN if total == 7 else TOKEN)


def _from_one_to_another(
    scene: Scene, row: Rect, word: str, used: str, held: str, *, moon: bool, sleeps_first: bool = False
) -> None:
    before, between, after = row.centred(row.w - 16, TILE[1]).columns((TILE[0], 84, TILE[0]), 2)
    if sleeps_first:
        _asleep(scene, before, used)
    else:
        _tile(scene, before, used)
    arrow, caption = between.centred(between.w, 60).top(36, 0)
    scene.icon(arrow, icons.NEXT, scene.theme.glow, 34)
    scene.text(caption, word, 16, bold=True, align="centre", squeeze=0.6)
    _tile(scene, after, held, moon=moon)


def _tile(scene: Scene, rect: Rect, tile: str, *, moon: bool = False) -> None:
    named_face(scene, rect, tile, moon=moon)
    if not moon:
        side_sign(scene, rect.inset(2).top(20)[0].right(20)[0], moon)
