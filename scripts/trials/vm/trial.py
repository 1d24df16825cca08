"""Installs the last commit on a clean 64-bit ARM Debian in QEMU, and treats it as a table would."""

import argparse
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from scripts.trials.vm.appliance import NAME, Appliance
from scripts.trials.vm.qemu import Machine, TrialFailed
from scripts.trials.vm.steps import FRESH, UPGRADE

TOOLS = {
    "qemu-system-aarch64": "qemu-system-arm",
    "qemu-img": "qemu-utils",
    "debootstrap": "debootstrap",
    "cpio": "cpio",
    "mkfs.vfat": "dosfstools",
    "mcopy": "mtools",
    "mkfs.exfat": "exfatprogs",
    "sfdisk": "fdisk",
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", choices=["bookworm", "trixie"])
    parser.add_argument("folder", type=Path, help="for the images, logs and screenshots; needs 8 GB")
    parser.add_argument("--mirror", default="", help="a Debian mirror, in place of debootstrap's own")
    parser.add_argument(
        "--upgrade", action="store_true", help="install over the last release, with games and regulars stored"
    )
    args = parser.parse_args()
    if missing := [package for tool, package in TOOLS.items() if not shutil.which(tool)]:
        parser.error(f"run this with sudo, after: sudo apt install {' '.join(missing)}")
    folder = args.folder.resolve() / args.suite
    if not (folder / "base.img").exists():
        make_image = Path(__file__).with_name("make-image")
        subprocess.run([make_image, args.suite, folder, *args.mirror.split()], check=True)
    fresh_disk = ["qemu-img", "create", "-q", "-f", "qcow2", "-F", "raw", "-b", "base.img", "disk.qcow2"]
    subprocess.run(fresh_disk, cwd=folder, check=True)
    pi = Appliance(Machine(folder))
    try:
        return run_steps(pi, UPGRADE if args.upgrade else FRESH)
    finally:
        pi.machine.cut_power()


def run_steps(pi: Appliance, steps: Sequence[Callable[[Appliance], None]]) -> int:
    for passed, step in enumerate(steps):
        started = time.monotonic()
        try:
            step(pi)
        except (TrialFailed, OSError) as error:
            print(f"FAILED  {step.__doc__}\n{error}")
            keep_evidence(pi)
            print(f"{passed} passed, 1 failed")
            return 1
        print(f"ok {time.monotonic() - started:4.0f} s  {step.__doc__}", flush=True)
    print(f"{len(steps)} passed, 0 failed")
    return 0


def keep_evidence(pi: Appliance) -> None:
    """As much as the machine still gives. The whole journal is kept, since udev and systemd mount a stick."""
    with suppress(TrialFailed, OSError):
        pi.keep_picture("failure")
        (pi.machine.folder / "failure.log").write_text(pi.machine.run("journalctl -b -o short-monotonic"))
        print(pi.machine.run(f"journalctl -b -n 60 -u {NAME}"))
        print(f"On screen: {pi.scene()['texts']}")
        print(f"The picture and the whole journal are failure.png and failure.log in {pi.machine.folder}.")


if __name__ == "__main__":
    sys.exit(main())
