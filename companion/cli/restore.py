"""`restore`: add what a backup has, and this table lacks."""

from argparse import Namespace

from companion.cli.storing import opened_store
from companion.cli.warnings import warn
from companion.collector import collector_paused
from companion.errors import UserError
from companion.i18n import _
from companion.store.backup.reading import read_backup
from companion.store.backup.restoring import tell_maps_left_out
from companion.store.backup.settings import restore_settings
from companion.words.games import tell_restored


@collector_paused()
def run(args: Namespace) -> int:
    backup = read_backup(args.file)
    with opened_store(args.paths.data_dir) as store:
        restored = store.restore(backup)
    if restored.games or restored.maps or not restored.maps_left_out:
        print(tell_restored(restored.games, restored.maps))
    if restored.maps_left_out:
        warn(tell_maps_left_out(restored.maps_left_out))
    try:
        changes = restore_settings(backup, args.paths.config, with_hardware=args.hardware)
    except UserError as error:
        raise UserError(f"{_('The settings are not restored.')} {error}") from None
    if backup.settings_fault:
        warn(backup.settings_fault)
    if changes:
        print(_("Settings restored: {keys}").format(keys=", ".join(changes)))
    return 0
