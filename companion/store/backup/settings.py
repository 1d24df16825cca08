"""Restores the settings that a backup has, and this machine's file does not state."""

from pathlib import Path

from companion.errors import UserError
from companion.settings import is_of_hardware, save_settings, settings_in
from companion.store.backup.layout import Backup


def restore_settings(backup: Backup, config: Path, *, with_hardware: bool = False) -> dict[str, object]:
    """Save the missing settings, and return them."""
    if changes := missing_settings(backup, config, with_hardware=with_hardware):
        save_settings(config, changes)
    return changes


def missing_settings(backup: Backup, config: Path, *, with_hardware: bool = False) -> dict[str, object]:
    """The settings to change. The hardware's are taken over as a whole, or not at all. Raises UserError."""
    if with_hardware and backup.settings_fault:
        raise UserError(backup.settings_fault)
    mine = settings_in(config)
    changes = {
        key: value for key, value in backup.settings.items() if key not in mine and not is_of_hardware(key)
    }
    if with_hardware:
        keys = [key for key in mine | backup.settings if is_of_hardware(key)]
        changes |= {
            key: backup.settings.get(key) for key in keys if backup.settings.get(key) != mine.get(key)
        }
    return changes
