"""Times the worst records in 400 MB of address space: python -m scripts.trials.bounds_trial [RECORD...]"""

import os
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

from scripts.trials.worst_records import RECORDS, worst_record

MEGABYTES = 400


class Outcome(NamedTuple):
    status: int
    complaint: str
    seconds: float  # of processor time, which other programs disturb less
    megabytes: float  # the peak resident size


def run_limited(*arguments: object, megabytes: int = MEGABYTES) -> Outcome:
    limited = f'ulimit -v {megabytes * 1000} && exec "$@"'
    command = ["sh", "-c", limited, "sh", sys.executable, "-m", "kivy_ui", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        assert process.stderr
        complaint = process.stderr.read().strip()
        _pid, status, usage = os.wait4(process.pid, 0)
    seconds = usage.ru_utime + usage.ru_stime
    return Outcome(os.waitstatus_to_exitcode(status), complaint, seconds, usage.ru_maxrss / 1000)


def write_record(name: str, file: Path) -> None:
    file.write_bytes(worst_record(name))


def trial(name: str, folder: Path) -> bool:
    """Print one row, and say whether the record was read or refused within the memory."""
    file = folder / "record.jsonl"
    with ProcessPoolExecutor(1) as apart:  # a command's peak memory starts from that of its parent
        apart.submit(write_record, name, file).result()
    outcomes = [run_limited("import", file, "--data-dir", folder)]
    if outcomes[0].status == 0:
        for command in (["replay", str(file)], ["replay", str(file), "--json"], ["export", "--csv"]):
            outcomes.append(run_limited(*command, "--data-dir", folder))
    cells = [f"{outcome.seconds:5.1f} s {outcome.megabytes:4.0f} MB" for outcome in outcomes]
    complaints = [outcome.complaint.splitlines()[-1] for outcome in outcomes if outcome.complaint]
    print(
        f"{name:22}", *cells, *(text.removeprefix(f"{file}: ") for text in complaints), sep="  ", flush=True
    )
    return all(outcome.status == 0 or outcome.complaint.startswith(f"{file}: line") for outcome in outcomes)


def main(names: list[str]) -> int:
    if not set(names) <= set(RECORDS):
        sys.exit(f"Choose from: {', '.join(RECORDS)}")
    titles = ("import", "replay", "replay --json", "export --csv")
    print(" " * 22, *(f"{title:>15}" for title in titles), sep="  ")
    failed = []
    for name in names or RECORDS:
        with tempfile.TemporaryDirectory() as folder:
            if not trial(name, Path(folder)):
                failed.append(name)
    print(f"Out of bounds: {', '.join(failed) or 'none'}")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
