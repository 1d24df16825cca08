"""What is wrong with saving or with the settings."""

from typing import TYPE_CHECKING, NamedTuple

from companion.i18n import _
from companion.store.health import tell_repair, tell_unsaved

if TYPE_CHECKING:
    from kivy_ui.ui import Ui


class Trouble(NamedTuple):
    chip: str
    text: str
    once: str = ""  # names a report that needs no repeating once it has been read


def troubles(ui: "Ui") -> list[Trouble]:
    health = ui.snapshot.health
    found = [Trouble(_("Not being saved"), tell_unsaved(health.unsaved))] if health.unsaved else []
    found += [Trouble(_("Save repaired"), tell_repair(repair), repr(repair)) for repair in health.repairs]
    found += [Trouble(_("Settings fault"), fault) for fault in ui.settings_faults]
    return [trouble for trouble in found if trouble.once not in ui.troubles_read]
