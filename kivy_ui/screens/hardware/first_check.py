"""The one check at the first start: the picture, the sound and the dice."""

from companion.i18n import LANGUAGES, _, language
from kivy_ui.intents import Back, Change, ChangeSettings, Open, Say, in_order
from kivy_ui.parts.buttons import ROW, one_of
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Intent, Scene
from kivy_ui.screens.hardware.machine import card_name, how_the_sound_stands, playing_on
from kivy_ui.screens.hardware.places import FirstCheck, Hardware
from kivy_ui.screens.registry import screen
from kivy_ui.view import View


@screen(FirstCheck)
def draw(scene: Scene, view: View, place: FirstCheck) -> None:
    bar, body = scene.area.top(ROW)
    skip, bar = bar.right(140, 28)
    languages, title = bar.right(300, 12)
    if view.notice:
        scene.text(title.inset(4, 0), view.notice.text, 17, scene.theme.glow)
    else:
        scene.text(title.inset(4, 0), _("Before you play"), 25, bold=True)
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

    yes, turn = _question(scene, picture, icons.ROTATE, _("Is the picture the right way up?")).columns(3)[:2]
    _yes(scene, yes, place, "picture")
    scene.button("turn-over", turn, _("No: turn it over"), doubting(place, "picture", turning_over(view)))
    _sound(scene, sound, view, place)

    answers = {
        "touch": (_("We tap them"), Back()),
        "tower": (_("Tower"), in_order(Back(), Open(Hardware("tower")))),
        "camera": (_("Camera"), in_order(Back(), Open(Hardware("camera")))),
        "buttons": (_("Buttons"), in_order(Back(), Open(Hardware("buttons")))),
    }
    cells = _question(scene, dice, icons.DIE, _("Where do the dice come from?")).columns(len(answers))
    for cell, (name, (label, intent)) in zip(cells, answers.items(), strict=True):
        scene.button(f"dice:{name}", cell, label, intent)


def _sound(scene: Scene, rect: Rect, view: View, place: FirstCheck) -> None:
    """Draw the question about the sound. It asks only about a tune that has been played."""
    again, card = playing_on(view.settings.sound.output), card_in_use(view)
    if not view.has_played or view.settings.sound.muted:
        verdict = how_the_sound_stands(view)
        play, remedy = _question(scene, rect, icons.MUTED, verdict.headline).left(220, 16)
        scene.button("play-again", play, _("Play a test tune"), again)
        if verdict.level != "waiting":
            scene.text(remedy, verdict.remedy, 18, scene.theme.soft)
        return
    yes, no, repeat = _question(scene, rect, icons.SOUND, _("Did you hear that?")).columns(3)
    _yes(scene, yes, place, "sound")
    if other := next_card(view):
        scene.button("next-output", no, _("No: try the next output"), doubting(place, "sound", other))
    else:
        advice = Say(_("Check the speaker's cable, and turn it up."))
        scene.button("sound:no", no, _("No"), doubting(place, "sound", in_order(again, advice)))
    scene.button("play-again", repeat, _("Play it again"), again, note=card_name(card) if card else "")


def _yes(scene: Scene, rect: Rect, place: FirstCheck, question: str) -> None:
    is_given = question in place.confirmed
    intent, tick = confirming(place, question), icons.TICK if is_given else ""
    scene.button(f"{question}:yes", rect, _("Yes"), intent, chosen=is_given, icon=tick)


def _question(scene: Scene, rect: Rect, icon: str, question: str) -> Rect:
    """Draw a question, and return the room for its answers."""
    scene.box(rect, scene.theme.panel, 14)
    sign, rest = rect.inset(16, 10).left(56, 16)
    words, answers = rest.top(42)
    scene.icon(sign, icon, scene.theme.glow)
    scene.text(words, question, 25, bold=True)
    return answers


def confirming(place: FirstCheck, question: str) -> Intent:
    return Change(FirstCheck(place.confirmed | {question}))


def doubting(place: FirstCheck, question: str, remedy: Intent) -> Intent:
    return in_order(Change(FirstCheck(place.confirmed - {question})), remedy)


def turning_over(view: View) -> Intent:
    return ChangeSettings({"screen.rotation": (view.rotation + 180) % 360})


def card_in_use(view: View) -> str | None:
    chosen = view.settings.sound.output
    return chosen if chosen in view.sound_cards else next(iter(view.sound_cards), None)


def next_card(view: View) -> Intent | None:
    cards, now = view.sound_cards, card_in_use(view)
    return playing_on(cards[(cards.index(now) + 1) % len(cards)]) if now and len(cards) > 1 else None
