"""What is wrong with saving or with the settings."""

from typing import NamedTuple

from companion.i18n import _
from companion.store.health import tell_repair, tell_unsaved
from kivy_ui.view import View


class Trouble(NamedTuple):
    chip: str
    text: str
    once: str = ""  # names a report that needs no repeating once it has been read


def troubles(view: View) -> list[Trouble]:
    health = view.snapshot.health
    chip = _("No second copy") if health.is_saved else _("Not being saved")
    found = [Trouble(chip, tell_unsaved(health.unsaved))] if health.unsaved else []
    found += [Trouble(_("Save repaired"), tell_repair(repair), repr(repair)) for repair in health.repairs]
    found += [Trouble(_("Settings fault"), fault) for fault in view.settings_faults]
    return [trouble for trouble in found if trouble.once not in view.reports_read]
