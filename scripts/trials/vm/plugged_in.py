"""The trial's steps with USB sticks and a camera, under the service's own sandbox."""

import io
import subprocess
import zipfile

from PIL import ImageStat

from scripts.trials.vm.appliance import DATA, NAME, Appliance, expect
from scripts.trials.vm.qemu import wait_for

BACKUP = "helpers-companion-backup-1.zip"
MEGABYTE = 1 << 20
DATA_PARTITION = "ebd0a0a2-b9e5-4433-87c0-68b6b72699c7"  # its type in a GUID map


def usb_stick(pi: Appliance) -> None:
    """A stick takes a backup and is clean when pulled. Read-only, it refuses one, and restores the other."""
    image = pi.machine.folder / "stick.img"
    image.unlink(missing_ok=True)
    subprocess.run(["mkfs.vfat", "-C", "-F", "32", image, "65536"], check=True, capture_output=True)
    pi.machine.plug_stick(image)
    pi.go_through("menu", "stick", "backup")
    pi.wait_for_text("safe to pull")
    pi.keep_picture("stick")
    pi.machine.pull_stick()
    subprocess.run(["fsck.vfat", "-n", image], check=True, capture_output=True)
    copied = subprocess.check_output(["mcopy", "-i", image, f"::{BACKUP}", "-"])
    expect(
        "games/game-1.jsonl" in zipfile.ZipFile(io.BytesIO(copied)).namelist(), True, "A game in the backup"
    )
    pi.wait_for_text("Plug a USB stick")
    pi.machine.plug_stick(image, read_only=True)
    pi.tap("backup")
    pi.wait_for_text("read-only")
    options = pi.machine.run(f"cd /media/{NAME}/*; findmnt --noheadings --types vfat --output options")
    expect({"noexec", "nosuid", "nodev"} <= set(options.split(",")), True, f"Safe options among {options}")
    pi.go_through("restore", f"file:{BACKUP}")
    pi.wait_for_text("Restored")
    pi.machine.pull_stick()
    pi.back_to_the_table()
    pi.check_saved()


def other_sticks(pi: Appliance) -> None:
    """A full stick refuses a backup. One with an exFAT partition takes it, and restores it."""
    image = pi.machine.folder / "stick.img"
    image.unlink()
    subprocess.run(["mkfs.vfat", "-C", image, "1024"], check=True, capture_output=True)
    listing = subprocess.check_output(["mdir", "-i", image], text=True)
    free = int("".join(filter(str.isdigit, listing.strip().splitlines()[-1])))
    subprocess.run(["mcopy", "-i", image, "-", "::filler"], input=bytes(free), check=True)
    pi.machine.plug_stick(image)
    pi.go_through("menu", "stick", "backup")
    pi.wait_for_text("The stick is full")
    pi.machine.pull_stick()
    subprocess.run(["fsck.vfat", "-n", image], check=True, capture_output=True)
    expect(subprocess.check_output(["mdir", "-b", "-i", image]).split(), [b"::/filler"], "The full stick")
    wait_for("the table to miss the stick", lambda: "backup" not in pi.scene()["targets"])

    image.write_bytes(bytes(16 * MEGABYTE))
    subprocess.run(["mkfs.exfat", image], check=True, capture_output=True)
    image.write_bytes(bytes(MEGABYTE) + image.read_bytes())
    subprocess.run(["sfdisk", "--quiet", image], input=b"start=1MiB, type=7", check=True, capture_output=True)
    pi.machine.plug_stick(image)
    pi.wait_for_text("The stick is full", shown=False)
    pi.tap("backup")
    pi.wait_for_text(f"Saved as {BACKUP}. The stick is safe to pull.")
    pi.go_through("restore", f"file:{BACKUP}")
    pi.wait_for_text("Restored")
    pi.machine.pull_stick()
    image.write_bytes(image.read_bytes()[MEGABYTE:])
    subprocess.run(["fsck.exfat", "-n", image], check=True, capture_output=True)
    pi.back_to_the_table()
    pi.check_saved()


def stick_from_a_mac(pi: Appliance) -> None:
    """Of a stick with an EFI partition, only the other partition is mounted, and takes the backup."""
    image = pi.machine.folder / "stick.img"
    image.write_bytes(bytes(34 * MEGABYTE))
    table = f"label: gpt\nstart=1MiB, size=16MiB, type=uefi\nstart=17MiB, size=16MiB, type={DATA_PARTITION}\n"
    subprocess.run(["sfdisk", "--quiet", image], input=table.encode(), check=True, capture_output=True)
    for label, start in (("EFI", 1), ("STICK", 17)):
        command = ["mkfs.vfat", "-n", label, f"--offset={start * MEGABYTE // 512}", str(image), "16384"]
        subprocess.run(command, check=True, capture_output=True)
    pi.machine.plug_stick(image)
    pi.go_through("menu", "stick", "backup")
    pi.wait_for_text("safe to pull")
    mounts = pi.machine.run(f"grep 'autofs' /proc/self/mountinfo | grep -o '/media/{NAME}/[^ ]*'")
    expect([folder[-1] for folder in mounts.split()], ["2"], f"The partitions among {mounts}")
    pi.machine.pull_stick()
    listings = (
        subprocess.run(["mdir", "-b", "-i", f"{image}@@{start}M"], capture_output=True) for start in (1, 17)
    )
    expect(
        [listing.stdout.split() for listing in listings], [[], [f"::/{BACKUP}".encode()]], "The files on each"
    )
    pi.back_to_the_table()


def pretend_camera(pi: Appliance) -> None:
    """The kernel's pretend webcam is lost, comes back by itself, and shows its picture."""
    process = pi.service("MainPID")
    pi.machine.run(f"printf '[camera]\\nsource = \"/dev/video0\"\\n' >>{DATA}/settings.toml", user="pi")
    pi.machine.run(f"systemctl restart {NAME}")
    pi.wait_for_service(other_than=process)
    pi.wait_for_text("Camera lost")
    pi.machine.run("modprobe vivid n_devs=1 node_types=0x1 num_inputs=1 input_types=0")
    pi.go_through("menu", "hardware")
    x, y = wait_for("the live picture", lambda: pi.scene()["targets"].get("frame"))

    def shows_colour_bars() -> bool:
        return bool(ImageStat.Stat(pi.picture().crop((x - 150, y, x + 150, y + 40))).stddev[0] > 50)

    wait_for("the colour bars", shows_colour_bars)
    pi.keep_picture("camera")
    pi.tap("camera:False")
    wait_for("the reader to end", lambda: pi.machine.attempt("pgrep -f 'hardware[.]camera'")[0])
    pi.back_to_the_table()
    pi.check_saved()


def doctor_on_screen(pi: Appliance) -> None:
    """The screen shows what `doctor` finds."""
    pi.go_through("menu", "hardware", "tab:check", "details")
    pi.wait_for_text("A screen of 800x480")
    pi.keep_picture("findings")
    pi.back_to_the_table()
