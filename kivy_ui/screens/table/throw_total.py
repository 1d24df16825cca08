"""The total of an earlier throw. There is no strip here: these tokens enter no new roll."""

from companion.i18n import _
from companion.play.commands import Settle
from kivy_ui.intents import Send
from kivy_ui.parts.buttons import choice_button
from kivy_ui.parts.dice import token
from kivy_ui.parts.heading import heading
from kivy_ui.scene.scene import Scene
from kivy_ui.scene.theme import SEVEN, TOKEN
from kivy_ui.screens.registry import screen
from kivy_ui.screens.table.places import ThrowTotal
from kivy_ui.screens.table.presenters.doubts import missing_throw, no_roll
from kivy_ui.view import View


def _is_still_asked(view: View, place: ThrowTotal) -> bool:
    return any(map(place.doubt.asks_the_same, view.snapshot.doubts))


@screen(ThrowTotal, stays_open=_is_still_asked)
def draw(scene: Scene, view: View, place: ThrowTotal) -> None:
    doubt = next(filter(place.doubt.asks_the_same, view.snapshot.doubts))
    footer, body = heading(scene, view, _("What did it show?")).bottom(56, 16)
    which, grid = body.top(60)
    if doubt.kind == "fell":
        scene.text(which, missing_throw(view, doubt), 22, scene.theme.soft, align="centre")
        choice_button(scene, footer.centred(300, footer.h), no_roll(doubt), prefix="answer:")
    else:
        counted = _("It is entered as {total}.").format(total=doubt.counted)
        scene.text(which, counted, 22, scene.theme.soft, align="centre")
    for total, cell in zip(range(2, 13), grid.grid(6, 2, 14), strict=False):
        disc = cell.centred(min(cell.w, cell.h))
        token(scene, disc, total, SEVEN if total == 7 else TOKEN)
        answer = Settle(doubt, "new_roll" if doubt.kind == "fell" else "correct", total)
        scene.target(f"total:{total}", disc, Send(answer), radius=disc.w / 2)
