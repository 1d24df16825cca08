"""The one check at the first start: the picture, the sound and the dice."""

from companion.i18n import LANGUAGES, _, language
from kivy_ui.parts.buttons import ROW, one_of
from kivy_ui.presenters.hardware.first_check import (
    card_in_use,
    card_name,
    next_card,
    playing_on,
    turning_over,
)
from kivy_ui.presenters.intents import Back, ChangeSettings, Open, in_order
from kivy_ui.presenters.places import FirstCheck, Hardware
from kivy_ui.presenters.view import View
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Scene


def draw(scene: Scene, view: View, place: FirstCheck) -> None:
    bar, body = scene.area.top(ROW)
    skip, bar = bar.right(140, 28)
    languages, title = bar.right(300, 12)
    scene.text(
        title.inset(4, 0), view.notice.text if view.notice else _("Three quick questions"), 25, bold=True
    )
    one_of(
        scene,
        languages,
        "language",
        LANGUAGES,
        language(),
        lambda code: ChangeSettings({"screen.language": code}),
    )
    scene.button("skip", skip, _("Skip this"), Back())
    picture, sound, dice = body.rows(3, 8)

    turn = _question(scene, picture, icons.ROTATE, _("Is the picture the right way up?")).columns(2)[0]
    scene.button("turn-over", turn, _("No: turn it over"), turning_over(view))

    card = card_in_use(view)
    other, again = _question(scene, sound, icons.SOUND, _("Did you hear that?")).columns(2)
    scene.button("next-output", other, _("No: try the next output"), next_card(view))
    now = card_name(card) if card else _("No speaker found")
    scene.button("play-again", again, _("Play it again"), playing_on(view.settings.sound.output), note=now)

    answers = {
        "touch": (_("We tap them"), Back()),
        "tower": (_("Tower"), in_order(Back(), Open(Hardware("tower")))),
        "camera": (_("Camera"), in_order(Back(), Open(Hardware("camera")))),
        "buttons": (_("Buttons"), in_order(Back(), Open(Hardware("buttons")))),
    }
    cells = _question(scene, dice, icons.DIE, _("Where do the dice come from?")).columns(len(answers))
    for cell, (name, (label, intent)) in zip(cells, answers.items(), strict=True):
        scene.button(f"dice:{name}", cell, label, intent)


def _question(scene: Scene, rect: Rect, icon: str, question: str) -> Rect:
    """Returns the room for its answers."""
    scene.box(rect, scene.theme.panel, 14)
    sign, rest = rect.inset(16, 10).left(56, 16)
    words, answers = rest.top(42)
    scene.icon(sign, icon, scene.theme.glow)
    scene.text(words, question, 25, bold=True)
    return answers
