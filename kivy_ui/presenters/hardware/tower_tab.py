"""How the tower stands on the Hardware screen, and what can be done next."""

from companion.i18n import _
from companion.words.devices import doubt_words
from companion.words.verdicts import DeviceVerdict, tower_verdict, unread_tower_verdict
from kivy_ui.presenters.hardware.lone_number import answers, that_is_one_die
from kivy_ui.presenters.intents import Choice, Open
from kivy_ui.presenters.places import SettingPicker, Teaching
from kivy_ui.presenters.view import View


def how_the_tower_stands(view: View) -> DeviceVerdict:
    tower = view.status.tower
    if tower.link != "connected":
        return tower_verdict(tower)
    if tower.doubt:
        return DeviceVerdict("warn", _("The tower may be misread"), doubt_words(tower.doubt))
    if total := _lone_total(view):
        return DeviceVerdict(
            "waiting", _("The tower says {total}. Is that what the dice show?").format(total=total)
        )
    if view.settings.serial.bare_numbers == "wrong":
        return unread_tower_verdict()
    if view.settings.serial.bare_numbers == "right" and tower.state == "waiting":
        return DeviceVerdict("waiting", _("The tower has been taught"), _("Throw the dice to try it."))
    return tower_verdict(tower)


def is_ready(view: View) -> bool:
    """It has been read, or has just been taught."""
    level = how_the_tower_stands(view).level
    return level == "ok" or (level == "waiting" and view.settings.serial.bare_numbers == "right")


def next_steps(view: View) -> list[Choice]:
    """Three at most."""
    tower = view.status.tower
    if tower.link not in ("connected", "wrong_baud"):
        choose = Open(SettingPicker("serial.port"))
        return [Choice("serial.port", _("Choose the tower"), choose, primary=tower.link in ("choose", "off"))]
    is_misread = tower.link == "connected" and how_the_tower_stands(view).level == "warn"
    teach = Choice("teach", _("Teach the tower"), Open(Teaching()), primary=is_misread)
    if tower.doubt:
        one_die = that_is_one_die(view, in_game=False)
        return [teach, *([_as_an_answer(one_die)] if one_die else [])]
    if _lone_total(view):
        return [*map(_as_an_answer, answers(view, in_game=False)), teach][:3]
    return [teach]


def _lone_total(view: View) -> int | None:
    """The last roll, if it was a lone number and nobody has said yet what those mean."""
    tower = view.status.tower
    is_open = tower.bare_rolls and view.settings.serial.bare_numbers == "ask"
    return tower.last_roll[0] if is_open and len(tower.last_roll) == 1 else None


def _as_an_answer(choice: Choice) -> Choice:
    """Under the name that it has at the table."""
    return choice._replace(id=f"answer:{choice.id}")
