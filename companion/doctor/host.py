"""The machine under examination, and the users whose permissions matter on it."""

import grp
import os
import pwd
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from companion.doctor.finding import Findings, fault
from companion.i18n import _

SERVICE = "helpers-companion"


class Account(NamedTuple):
    name: str
    uid: int
    groups: frozenset[int]

    def can_use(self, path: Path) -> bool:
        """Whether it may read and write the file."""
        if self.uid == os.getuid():
            return os.access(path, os.R_OK | os.W_OK)  # this also knows of a desktop's ACLs
        status = path.stat()
        shift = 6 if status.st_uid == self.uid else 3 if status.st_gid in self.groups else 0
        return status.st_mode >> shift & 0o6 == 0o6


class Host(NamedTuple):
    root: Path  # where dev, sys, proc and run are
    login: Account
    service: Account | None  # None unless scripts/install has been run

    @property
    def table_user(self) -> Account:
        return self.service or self.login

    @property
    def is_a_pi(self) -> bool:
        return "Raspberry Pi" in text_of(self.root / "proc/device-tree/model")

    def find(self, pattern: str) -> list[Path]:
        return sorted(self.root.glob(pattern))

    def locked(self, devices: Iterable[Path], group: str) -> Findings:
        """A fault for the first of these devices that the table cannot open."""
        device = next((device for device in devices if not self.table_user.can_use(device)), None)
        if device is None:
            return
        if self.service:
            message = _("The service may not use {device}. Run sudo scripts/install again, then reboot.")
        else:
            message = _("{user} may not use {device}. Run sudo adduser {user} {group}, then log in again.")
        yield fault(message.format(user=self.login.name, device=device, group=group))


def this_host() -> Host:
    installed = Path(f"/etc/systemd/system/{SERVICE}.service").exists()
    return Host(Path("/"), _login(), _service_account() if installed else None)


def text_of(path: Path) -> str:
    """A small system file's text; nothing if it is missing or unreadable."""
    try:
        return path.read_text(errors="replace").strip()
    except OSError:
        return ""


def _login() -> Account:
    try:
        name = pwd.getpwuid(os.getuid()).pw_name
    except KeyError:
        name = str(os.getuid())
    return Account(name, os.getuid(), frozenset([os.getgid(), *os.getgroups()]))


def _service_account() -> Account | None:
    try:
        user = pwd.getpwnam(SERVICE)
    except KeyError:
        return None
    groups = [group.gr_gid for group in grp.getgrall() if SERVICE in group.gr_mem]
    return Account(SERVICE, user.pw_uid, frozenset([user.pw_gid, *groups]))
