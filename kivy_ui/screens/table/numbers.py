"""The numbers on which Hilda's holder collects. These screens have no strip, whose tokens look the same."""

from companion.i18n import _
from companion.play.moves import ToggleNumber
from companion.rules.events import NUMBERS
from companion.rules.tiles import HILDA
from companion.words.names import seat_name
from kivy_ui.intents import Back, Home, Send
from kivy_ui.parts.buttons import ROW, choice_button
from kivy_ui.parts.dice import token
from kivy_ui.parts.heading import heading
from kivy_ui.parts.number_tokens import large_token
from kivy_ui.parts.tiles import tile_ground
from kivy_ui.scene import icons
from kivy_ui.scene.scene import AS_DRAWN, Scene
from kivy_ui.scene.theme import DEEP, INK, ON_SUN, TOKEN
from kivy_ui.screens.registry import screen
from kivy_ui.screens.table.places import NumbersScreen, NumberTokens
from kivy_ui.screens.table.presenters.numbers import about_the_robber, not_my_number, number_tokens
from kivy_ui.screens.table.presenters.robber import holder_in_doubt, robber_answers
from kivy_ui.view import View

ACROSS = 5
FOOTER = 56


def _holds_hilda(view: View, place: NumberTokens) -> bool:
    return view.playing and view.state.holder(HILDA) == place.seat


@screen(NumbersScreen)
def draw_choice(scene: Scene, view: View, place: NumbersScreen) -> None:
    title = _("{name}: tap your numbers").format(name=seat_name(view.state, place.seat))
    done, body = heading(scene, view, title).bottom(FOOTER)
    known = view.state.player(place.seat).numbers
    scene.button("done", done, _("Done") if known else _("Later"), Back(), primary=bool(known), size=21)
    paint = tile_ground(scene, body)
    figure, body = body.left(220, 0)
    scene.portrait(figure.inset(8, 0), HILDA)
    why, grid = body.inset(14).top(84)
    text = _("Tap every number that your settlements and cities touch. Hilda then calls only on the others.")
    scene.text(why, text, 21, paint.ink)
    for cell, number in zip(grid.grid(ACROSS, 2, 10), NUMBERS, strict=True):
        disc = cell.centred(min(cell.w, cell.h))
        if number in known:
            token(scene, disc, number, DEEP._replace(soft=DEEP.ink))
            tick = disc.top(30)[0].right(30)[0]
            scene.icon(tick, icons.dot(12, 12, 12, scene.theme.accent.fill), AS_DRAWN)
            scene.icon(tick, icons.TICK, INK, 18)
        else:
            token(scene, disc, number, TOKEN, rim=ON_SUN.soft)
        scene.target(f"number:{number}", disc, Send(ToggleNumber(place.seat, number)), radius=disc.w / 2)


@screen(NumberTokens, stays_open=_holds_hilda)
def draw_tokens(scene: Scene, view: View, place: NumberTokens) -> None:
    state, seat = view.state, place.seat
    body = heading(scene, view, _("{name}: my numbers").format(name=seat_name(state, seat)))
    footer, body = body.bottom(ROW)
    tokens = number_tokens(state, seat)
    rows = 1 if len(tokens) <= ACROSS else 2
    cells = body.centred(body.w, min(body.h, 290 * rows)).grid(ACROSS, rows)
    for cell, shown in zip(cells, tokens, strict=False):
        scene.box(cell, scene.theme.panel)
        disown, rest = cell.inset(4).bottom(ROW, 4)
        robber, disc = rest.bottom(ROW if rows > 1 else 72, 2)
        large_token(scene, disc.centred(min(disc.h - 4, 84)), shown)
        about = about_the_robber(state, seat, shown)
        paint = scene.paint(primary=about.primary, chosen=True)
        scene.button(about.id, robber, about.label, about.intent, paint=paint, size=17)
        choice_button(scene, disown, not_my_number(state, seat, shown.number), size=16)
    left, right = footer.columns(2)
    if not state.board:
        scene.button("add", left, _("Add a number"), Home(NumbersScreen(seat)), icon=icons.PLUS)
    if holder_in_doubt(state) == seat:
        spared = robber_answers(state, seat, then=Home()).not_on_me
        choice_button(scene, right, spared._replace(label=_("The robber is not on me"), primary=True))
