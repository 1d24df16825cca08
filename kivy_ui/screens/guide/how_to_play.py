"""How to play: a few pages, each with one picture."""

from collections.abc import Callable
from typing import NamedTuple

from companion.i18n import N_, _
from kivy_ui.intents import Back, Change, Open
from kivy_ui.navigation import has_special_building, shows_seafarers
from kivy_ui.parts.heading import heading
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Scene
from kivy_ui.screens.guide import pictures
from kivy_ui.screens.guide.places import HowToPlay, TileBrowser
from kivy_ui.screens.registry import screen
from kivy_ui.view import View


class GuidePage(NamedTuple):
    title: str
    picture: Callable[[Scene, Rect], None]
    points: tuple[str, ...]


PAGES = (
    GuidePage(
        N_("Everybody has a helper"),
        pictures.stack,
        (
            N_("You play CATAN as usual, and each of you always holds exactly one helper tile."),
            N_("Stack one tile for each player, from number 1 up, with the highest on top."),
            N_("Take the top tile as you place your second settlement. So whoever starts gets number 1."),
        ),
    ),
    GuidePage(
        N_("The offer"),
        pictures.offer,
        (
            N_("As many more tiles as there are players lie face up. The rest stay in the box."),
            N_("New helpers come from here, and used ones return here, always sun side up."),
            N_("For more choice, you may lay out all the tiles."),
        ),
    ),
    GuidePage(
        N_("Using your helper"),
        pictures.own_turn,
        (
            N_("Ten helpers act in your own turn, after the roll. It is up to you whether they do."),
            N_("Digur, Kaja and Carla may also act before your roll."),
            N_("A tile is used once in a turn at most. A 7 is settled first."),
        ),
    ),
    GuidePage(
        N_("Sun and moon: keep or exchange"),
        pictures.sun_and_moon,
        (
            N_("After a use on the sun side, choose: turn it to the moon side and keep it, or exchange it."),
            N_("After a use on the moon side, you must exchange it."),
            N_("To exchange, put it in the offer and take a different one. Only a use lets you exchange."),
        ),
    ),
    GuidePage(
        N_("A new helper sleeps"),
        pictures.waking,
        (
            N_("A tile that you take in an exchange wakes when your next turn begins."),
            N_("So a Thorolf who was just taken does not yet protect you from a 7."),
            N_("Your first tile starts awake. A kept Hilda or Thorolf can act on the very next roll."),
        ),
    ),
    GuidePage(
        N_("Two act on anyone's roll"),
        pictures.any_roll,
        (
            N_("Hilda: when any roll but a 7 brings you nothing, you may take one resource, at once."),
            N_("Thorolf must act on every 7. With 8 or more cards you discard none; with fewer, take one."),
            N_("He comes first, then the discards, then the robber. Your own roll counts for both."),
        ),
    ),
    GuidePage(
        N_("With 5 or 6 players"),
        pictures.paired,
        (
            N_("The third player to the left of the roller has a turn straight after, with no roll."),
            N_("That player may use a helper too, and that turn wakes a new one."),
            N_("In the older special building phase, no helper acts or wakes."),
        ),
    ),
    GuidePage(
        N_("What this screen does"),
        pictures.this_screen,
        (
            N_("Tap each roll's total. That is all that a normal turn takes."),
            N_("It calls Hilda and Thorolf for you. For the others, tap Use on your card."),
            N_("After a 7, Hilda's holder says where the robber is. If not, it asks when that matters."),
        ),
    ),
    GuidePage(
        N_("Catching up"),
        pictures.catching_up,
        (
            N_("Forgot to tap Use? Tap your card, and say which helper you hold now."),
            N_("Nobody answered Hilda? For a round, that roll waits on her card with a question mark."),
            N_("A helper sleeps, but should not? Tap your card, then Wake."),
            N_("A Knight moved the robber? Tap Hilda's numbers on her card."),
            N_("A roll is wrong or missing? Tap whose turn it is. Undo takes anything back."),
        ),
    ),
)
SPECIAL_BUILDING = GuidePage(
    N_("With 5 or 6 players"),
    pictures.special_building,
    (
        N_("After each turn comes the special building phase, in which the others may build."),
        N_("No helper may be used in it, and it wakes none."),
        N_("The newer rule has paired turns instead. Choose it under House rules."),
    ),
)


@screen(HowToPlay)
def draw(scene: Scene, view: View, place: HowToPlay) -> None:
    page = PAGES[place.page]
    if page.title == SPECIAL_BUILDING.title and has_special_building(view):
        page = SPECIAL_BUILDING
    footer, body = heading(scene, view, _(page.title)).bottom(54, 8)
    picture, words = body.left(310, 20)
    scene.box(picture, scene.theme.panel, 14)
    page.picture(scene, picture)
    for row, point in zip(words.inset(0, 6).rows(len(page.points)), page.points, strict=True):
        scene.text(row, _(point), 22 if len(page.points) < 4 else 20)
    _footer(scene, footer, view, place)


def _footer(scene: Scene, footer: Rect, view: View, place: HowToPlay) -> None:
    tiles, footer = footer.left(310, 20)
    browse = Open(TileBrowser(seafarers=shows_seafarers(view)))
    scene.button("tiles", tiles, _("All twelve tiles"), browse, icon=icons.STACK)
    before, count, after = footer.columns((1, 1, 1.5))
    scene.text(count, _("{page} of {pages}").format(page=place.page + 1, pages=len(PAGES)), align="centre")
    with scene.repeatable():
        scene.button(
            "previous", before, "", Change(HowToPlay(place.page - 1)) if place.page else None, icon=icons.BACK
        )
        if place.page + 1 < len(PAGES):
            scene.button("next", after, _("Next"), Change(HowToPlay(place.page + 1)), primary=True)
    if place.page + 1 == len(PAGES):
        scene.button("done", after, _("Done"), Back(), primary=True)
