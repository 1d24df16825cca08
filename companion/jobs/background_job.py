"""Runs one background job at a time, on a thread of its own."""

import logging
import threading
from collections.abc import Callable
from typing import NamedTuple

from companion.doctor.finding import Finding
from companion.errors import UserError
from companion.i18n import _
from companion.store.backup.layout import Backup

log = logging.getLogger(__name__)


class BackgroundJob(NamedTuple):
    kind: str  # "doctor", "backup", "export", "list" or "restore"
    is_running: bool = False
    words: str = ""  # of how it went
    has_failed: bool = False
    findings: tuple[tuple[str, Finding], ...] = ()
    files: tuple[str, ...] = ()  # the backups on the stick
    backup: Backup | None = None  # read, and ready to be restored


class JobRunner:
    def __init__(self, changed: Callable[[], object]) -> None:
        self.job: BackgroundJob | None = None
        self._changed = changed

    def start(self, kind: str, work: Callable[[], BackgroundJob]) -> None:
        """Start a job. Raises UserError while another is running."""
        if self.job and self.job.is_running:
            raise UserError(_("One moment: the last job is not done yet."))
        self.job = BackgroundJob(kind, is_running=True)
        threading.Thread(target=self._run, args=(kind, work), name="job", daemon=True).start()

    def forget(self) -> None:
        if self.job and not self.job.is_running:
            self.job = None

    def _run(self, kind: str, work: Callable[[], BackgroundJob]) -> None:
        try:
            self.job = work()
        except UserError as error:
            self.job = BackgroundJob(kind, words=str(error), has_failed=True)
        except Exception:
            log.exception("A background job failed")
            self.job = BackgroundJob(kind, words=_("That did not work. The games are safe."), has_failed=True)
        self._changed()
