"""What a USB stick's screen says, and what comes of a backup that was read from it."""

from companion.i18n import _
from companion.play.commands import Restore
from companion.store.backup.layout import Backup
from kivy_ui.presenters.intents import ChangeSettings, Say, Send, in_order
from kivy_ui.presenters.view import View
from kivy_ui.scene.scene import Intent


def restoring(backup: Backup) -> Intent:
    settings = ChangeSettings(backup.settings) if backup.settings else None
    return Send(
        Restore(backup), in_order(settings, Say(_("Restored: whatever was missing here has been added.")))
    )


def stick_words(view: View) -> tuple[str, bool]:
    """How it stands, and whether that is a warning."""
    job = view.job if view.job and view.job.kind != "doctor" else None
    if job and job.is_running:
        return _("Working. Leave the stick in."), True
    if job and job.words and (view.sticks or job.has_failed):
        return job.words, job.has_failed
    if not view.sticks:
        return _("Plug in a USB stick with FAT32 or exFAT, as most are sold."), False
    return _("Nothing on the stick is changed or deleted."), False
