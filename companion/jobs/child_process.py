"""Runs the jobs that read the stored games, in a process of their own.

A process that closes the database's file loses its locks on it, even those of another thread. Run as: python
-m companion.jobs.child_process LANGUAGE DATA_DIR CONFIG backup|GAME|doctor PORT CAMERA
"""

import subprocess
import sys
from pathlib import Path

import msgspec

from companion.doctor.finding import Finding
from companion.errors import UserError
from companion.i18n import language, use_language
from companion.paths import Paths

LONGEST_SECONDS = 600


class Answer(msgspec.Struct):
    refusal: str = ""
    files: dict[str, bytes] = {}  # by their endings
    findings: tuple[tuple[str, Finding], ...] = ()


def ask(paths: Paths, *job: str) -> Answer:
    """Run a job in a child process, and return its answer. Raises UserError."""
    command = [sys.executable, "-P", "-m", __name__, language(), str(paths.data_dir), str(paths.config), *job]
    done = subprocess.run(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, timeout=LONGEST_SECONDS, check=True
    )
    answer = msgspec.msgpack.decode(done.stdout, type=Answer)
    if answer.refusal:
        raise UserError(answer.refusal)
    return answer


def _answer(paths: Paths, job: str, *devices: str) -> Answer:
    from companion.doctor.examination import examine
    from companion.doctor.host import this_host
    from companion.store.backup.writing import packed
    from companion.store.reading import read_game
    from companion.words.spreadsheet import exported

    if job == "doctor":
        return Answer(findings=tuple(examine(this_host(), paths, *devices)))
    if job == "backup":
        return Answer(files={".zip": packed(paths)})
    return Answer(files=exported(*read_game(paths.data_dir, int(job))))


if __name__ == "__main__":
    use_language(sys.argv[1])
    try:
        told = _answer(Paths(Path(sys.argv[2]), Path(sys.argv[3])), *sys.argv[4:])
    except UserError as error:
        told = Answer(refusal=str(error))
    sys.stdout.buffer.write(msgspec.msgpack.encode(told))
