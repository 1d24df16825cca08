"""The settings file and the stored games."""

import os
import shutil
from pathlib import Path

from companion.doctor.finding import Findings, fault, note, ok
from companion.doctor.host import SERVICE, Host, text_of
from companion.i18n import _
from companion.paths import APPLIANCE_DIR
from companion.store.database import FILE_NAME
from companion.store.files import files_set_aside
from companion.store.reading import inspect
from companion.store.text_copy import TextCopy

LEAST_FREE_MB = 20
MOST_NAMED = 6


def check_settings(path: Path, faults: tuple[str, ...]) -> Findings:
    if faults:
        yield from map(fault, faults)
    elif path.exists():
        yield ok(_("The settings in {path} have no fault.").format(path=path))
    else:
        yield ok(_("The defaults are in force. To change them, make {path}.").format(path=path))


def check_storage(host: Host, data_dir: Path) -> Findings:
    faults = list(_folder_faults(host, data_dir))
    if not faults and (damage := inspect(data_dir)):
        faults.append(fault(damage))
    yield from faults or [ok(_("Games are saved in {path}.").format(path=data_dir))]
    if kept := files_set_aside(data_dir):
        message = _("Damage was mended earlier. What was found is kept, and may be deleted: {files}")
        yield note(
            message.format(files=_first_few([str(file.relative_to(data_dir)) for file in kept])),
            _("Damage to the saved games was mended earlier."),
        )


def _first_few(names: list[str]) -> str:
    return ", ".join(names if len(names) <= MOST_NAMED else [*names[:MOST_NAMED], "…"])


def _folder_faults(host: Host, data_dir: Path) -> Findings:
    folder = next(path for path in (data_dir.absolute(), *data_dir.absolute().parents) if path.exists())
    if not folder.is_dir():
        yield fault(_("{path} is not a folder. Move it away, or use --data-dir.").format(path=folder))
        return
    if os.statvfs(folder).f_flag & os.ST_RDONLY:
        message = _("The disk that holds {path} is read-only. Reboot; if it stays so, replace the card.")
        yield fault(message.format(path=folder))
        return
    if (free := shutil.disk_usage(folder).free // 2**20) < LEAST_FREE_MB:
        message = _("Only {size} MB are free for {path}. Delete files that you do not need.")
        yield fault(message.format(size=free, path=folder))
    text_copy = TextCopy(data_dir).folder
    files = [folder, *data_dir.glob(f"{FILE_NAME}*"), *data_dir.glob(text_copy.name), *text_copy.glob("*")]
    if host.service and data_dir == host.root / APPLIANCE_DIR.relative_to("/"):
        yield from _appliance_faults(host, data_dir, files)
    elif locked := [path for path in files if not host.login.can_use(path)]:
        message = _("{user} may not write {path}. Change its owner, or use --data-dir.")
        yield fault(message.format(user=host.login.name, path=locked[0]))


def _appliance_faults(host: Host, data_dir: Path, files: list[Path]) -> Findings:
    files = [*files, *data_dir.glob("settings.toml")]
    if not data_dir.exists():
        yield fault(_("{path} is missing. Run sudo scripts/install again.").format(path=data_dir))
    elif locked := [path for path in files if not host.table_user.can_use(path)]:
        message = _("The service may not write {path}. Run sudo chown {user}: {path}")
        yield fault(message.format(user=SERVICE, path=locked[0]))
    elif not host.login.can_use(data_dir):
        message = _("{user} may not use {device}. Run sudo adduser {user} {group}, then log in again.")
        yield fault(message.format(user=host.login.name, device=data_dir, group=SERVICE))
    if _file_system(host, data_dir) in ("overlay", "tmpfs"):
        message = _("{path} is held in memory and lost at power-off. Turn off the overlay in raspi-config.")
        yield fault(message.format(path=data_dir))


def _file_system(host: Host, path: Path) -> str | None:
    mounts = (line.split() for line in text_of(host.root / "proc/mounts").splitlines())
    kinds = {Path(point): kind for _device, point, kind, *_options in mounts}
    return next((kinds[point] for point in (path, *path.parents) if point in kinds), None)
