"""What the trial does, in order. Each step goes on from the state that the one before left."""

import subprocess
from pathlib import Path

from PIL import ImageStat

from scripts.trials.vm.appliance import DATA, NAME, SCENE, Appliance, expect
from scripts.trials.vm.plugged_in import (
    doctor_on_screen,
    other_sticks,
    pretend_camera,
    stick_from_a_mac,
    usb_stick,
)
from scripts.trials.vm.qemu import wait_for
from scripts.trials.vm.stored import stored_in

INSTALL = f"cd {NAME}; sudo scripts/install"
ROOT = Path(__file__).parents[3]
LAST_RELEASE = "e718516"
OLD_BACKUP = (
    ROOT / "tests/data/released/backup-1.zip"
)  # games, maps, and regulars that were renamed and merged
OLD_GAME = b"""\
{"event":"start","format":1,"offer":["thorolf","diara","kaja"],\
"players":[{"name":"Eva","colour":"red"},{"colour":"blue"},{"colour":"white"}]}
{"event":"roll","total":8}
{"event":"end","winner":1}
"""


def clone(pi: Appliance) -> None:
    """A login clones the last commit."""
    bundle = subprocess.check_output(["git", "bundle", "create", "-q", "-", "HEAD"], cwd=ROOT)
    pi.machine.power_on(network=True)
    pi.machine.run(f"cat >clone.bundle; git clone -q clone.bundle {NAME}", user="pi", given=bundle)
    wait_for("the network", lambda: pi.machine.run("ip route show default"))


def install_the_last_release(pi: Appliance) -> None:
    """The last release is installed, and stores games, regulars and maps."""
    pi.machine.run(f"git -C {NAME} checkout -q {LAST_RELEASE}; {INSTALL}; git checkout -q -", user="pi")
    pi.machine.run(f"cat >game.jsonl; {NAME} import game.jsonl", user="pi", given=OLD_GAME)
    pi.machine.run(f"cat >old.zip; {NAME} restore old.zip", user="pi", given=OLD_BACKUP.read_bytes())
    pi.stored = stored_in(pi.backup())
    expect([bool(part) for part in pi.stored], [True] * 3, "Games, regulars and maps in the last release")


def install(pi: Appliance) -> None:
    """The login runs the installer."""
    status, said = pi.machine.attempt(f"{NAME}/scripts/install", user="pi")
    expect((status, "sudo" in said), (1, True), "The installer's refusal without sudo")
    pi.machine.run(INSTALL, user="pi")
    expect(pi.machine.run(f"git -C {NAME} status --short --ignored", user="pi"), "", "Litter in the clone")
    pi.machine.run(f"echo HELPERS_COMPANION_SCENE={SCENE} >/etc/default/{NAME}")
    pi.machine.shut_down()


def first_boot(pi: Appliance) -> None:
    """With no network or clock it boots, unprivileged and with no port open, to its check or the old game."""
    pi.boot()
    pi.wait_for_text("Rematch" if pi.stored else "Before you play")
    wait_for("the picture", lambda: ImageStat.Stat(pi.picture().convert("HSV")).mean[2] > 40)
    pi.keep_picture("first-boot")
    pi.tap("new" if pi.stored else "skip")
    pi.wait_for_text("New game")
    if pi.stored:
        expect(stored_in(pi.backup()), pi.stored, "What the last release stored")
        expect("regular:Eva" in pi.scene()["targets"], True, "Eva as a regular")
    process = pi.service("MainPID")
    expect(pi.machine.run(f"stat -c %U /proc/{process}"), NAME, "The table's user")
    expect(NAME in pi.machine.run("ss --all --tcp --udp --extended"), False, "A network socket")
    pi.machine.run("systemctl start getty@tty1")  # as Pi OS does at the end of its first boot
    expect(pi.service("MainPID"), process, "The table's process")
    expect(pi.service("NRestarts"), "0", "Restarts")
    expect(pi.machine.run("systemctl --failed --no-legend"), "", "Failed units")


def touch(pi: Appliance) -> None:
    """A multi-touch panel sets a game up, and each tap is one roll."""
    for target in ("colour:red", "colour:blue", "colour:white", "starts:red", "begin"):
        pi.tap(target)
    pi.tap_roll(8)
    pi.tap_roll(12)
    pi.check_saved()


def tower(pi: Appliance) -> None:
    """A USB tower is plugged in during play, and its roll is shown and heard."""
    speaker = pi.machine.folder / "speaker.wav"
    pi.plug_tower()
    wait_for("the last tune to end", lambda: pi.machine.attempt("sleep 5; pgrep aplay")[0])
    before = speaker.stat().st_size
    pi.throw(2, 3)
    pi.wait_for_text("Hilda")
    wait_for("Hilda's tune", lambda: len(set(speaker.read_bytes()[before:])) > 100)
    pi.keep_picture("roll")
    pi.check_saved()


def login(pi: Appliance) -> None:
    """A login shares the settings with the table, and the doctor finds no fault."""
    settings = f"{DATA}/settings.toml"
    pi.machine.run(f"umask 077; printf '[screen]\\ndim_after_seconds = 0\\n' >{settings}", user="pi")
    pi.tap("mute")
    wait_for("the table to save a setting", lambda: "muted = true" in pi.machine.run(f"cat {settings}"))
    pi.machine.run(f"grep dim_after {settings}; echo '# mine' >>{settings}", user="pi")
    print(pi.machine.run(f"{NAME} doctor", user="pi"))


def console(pi: Appliance) -> None:
    """Ctrl+Alt+F2 gives a login whose keys miss the game. Ctrl+Alt+F1 shows the roll made meanwhile."""
    pi.machine.press_keys("ctrl", "alt", "f2")
    wait_for("a login", lambda: pi.machine.attempt("grep -q login: /dev/vcs2")[0] == 0)
    wait_for("the console on the screen", lambda: 0 < ImageStat.Stat(pi.picture().convert("L")).mean[0] < 5)
    pi.machine.press_keys("9")
    pi.machine.send_serial("ROLL 5 6")
    pi.machine.run("sleep 30")  # longer than the watchdog waits, by the guest's clock
    pi.machine.press_keys("ctrl", "alt", "f1")
    pi.see_new_roll(11)
    pi.keep_picture("back-from-console")
    expect(pi.service("NRestarts"), "0", "Restarts")
    pi.check_saved()


def crash_and_freeze(pi: Appliance) -> None:
    """After a kill, and after a freeze that trips the watchdog, the game is back on screen."""
    for signal, total in (("KILL", 4), ("STOP", 10)):
        process = pi.service("MainPID")
        pi.machine.run(f"kill -{signal} {process}")
        pi.wait_for_service(other_than=process)
        pi.see_table()
        pi.tap_roll(total)
    expect(pi.machine.run(f"journalctl -b -u {NAME} | grep -c 'Watchdog timeout'"), "1", "Watchdog timeouts")
    pi.check_saved()


def first_tap_after_a_restart(pi: Appliance) -> None:
    """After a restart, a first tap on exactly the row of the last one lands, and one on exactly its spot."""
    pi.tap_roll(9)
    pi.restart()
    pi.tap_roll(5)
    pi.wait_for_text("Tower")
    pi.machine.send_serial("")
    pi.throw(4, 4)
    pi.restart()
    pi.tap_roll(5)
    pi.wait_for_text("Tower")
    pi.machine.send_serial("")
    pi.check_saved()


def full_disk(pi: Appliance) -> None:
    """On a full disk play goes on under a warning, and saving catches up when there is room."""
    pi.machine.run("fallocate --length $(($(stat -f -c '%a * %S' /) + 4096000)) /filler")
    pi.throw(1, 2)
    pi.wait_for_text("Not being saved")
    pi.keep_picture("full-disk")
    pi.machine.run("rm /filler")
    pi.wait_for_text("Not being saved", shown=False)
    pi.check_saved()


def power_cuts(pi: Appliance) -> None:
    """Three times, the power is cut as soon as a roll is on screen, and no roll is lost."""
    for die in (1, 3, 5):
        pi.throw(die, 1)
        pi.machine.cut_power()
        pi.boot()
        pi.see_table()
        pi.check_saved()
        expect("troubles" in pi.scene()["targets"], False, "A warning after the power cut")
        pi.plug_tower()
    pi.keep_picture("after-power-cut")


def menu_shutdown(pi: Appliance) -> None:
    """The menu switches the machine off."""
    for target in ("menu", "shut-down", "confirm"):
        pi.tap(target)
    pi.machine.wait_until_off()


def rotation(pi: Appliance) -> None:
    """A 720x1280 panel starts in landscape, and touch follows each rotation, live and after a restart."""
    pi.boot(network=True, size=(720, 1280))
    pi.rotation = 90
    pi.wait_for_text("Set it up like this")  # with a clock, the game is seen to be months old
    pi.tap("done")
    pi.see_table()
    for degrees, total in ((180, 3), (270, 9), (90, 12)):
        for target in ("menu", "preferences", f"screen.rotation:{degrees}"):
            pi.tap(target)
        pi.rotation = degrees
        wait_for(
            "the rotation to be saved", lambda: f"= {pi.rotation}" in pi.machine.run(f"cat {DATA}/*.toml")
        )
        pi.tap("back")
        wait_for("the menu", lambda: pi.scene()["screen"] == "Menu")
        pi.tap("back")
        pi.tap_roll(total)
    pi.machine.run(f"systemctl restart {NAME}")
    pi.see_table()
    pi.tap_roll(2)
    pi.keep_picture("rotated")
    pi.check_saved()


def upgrade(pi: Appliance) -> None:
    """An install that fails leaves the table running. One that succeeds keeps the game and settings."""
    process, settings = pi.service("MainPID"), pi.machine.run(f"cat {DATA}/settings.toml")
    pi.machine.run(f"echo ./missing.whl >>{NAME}/scripts/requirements/app.txt", user="pi")
    expect(pi.machine.attempt(INSTALL, user="pi")[0], 1, "The broken install's exit status")
    expect(pi.service("MainPID"), process, "The table's process")
    pi.machine.run(
        f"cd {NAME}; git checkout -q .; sed -i '/^__version__/s/\"$/.1\"/' companion/__init__.py", user="pi"
    )
    version = pi.machine.run(f"{NAME} --version", user="pi")
    pi.machine.run(INSTALL, user="pi")
    pi.wait_for_service(other_than=process)
    expect(pi.machine.run(f"{NAME} --version", user="pi"), f"{version}.1", "The version")
    expect(pi.machine.run(f"ls -d /opt/{NAME}/release-* | wc -l"), "1", "Releases kept")
    expect(pi.machine.run(f"cat {DATA}/settings.toml"), settings, "The settings")
    pi.see_table()
    pi.tap_roll(6)
    pi.check_saved()


def uninstall(pi: Appliance) -> None:
    """The uninstaller leaves only the games and settings, and the machine boots to a login again."""
    pi.machine.run(f"cd {NAME}; sudo scripts/uninstall", user="pi")
    pi.machine.run(f"rm /etc/default/{NAME}")
    pi.machine.shut_down()
    pi.machine.power_on()
    wait_for("a login", lambda: pi.machine.attempt("grep -q login: /dev/vcs1")[0] == 0)
    expect(pi.machine.run(f"find /etc /opt /usr/local -name '*{NAME}*'"), "", "Files left behind")
    expect(pi.machine.run("systemctl get-default"), "graphical.target", "The boot target")
    pi.machine.run(f"test -s {DATA}/games.sqlite3; test -s {DATA}/settings.toml")


FRESH = (
    *(clone, install, first_boot, touch, tower, login, console, crash_and_freeze),
    *(first_tap_after_a_restart, full_disk, usb_stick, other_sticks, stick_from_a_mac),
    *(pretend_camera, doctor_on_screen),
    *(power_cuts, menu_shutdown, rotation, upgrade, uninstall),
)
UPGRADE = (clone, install_the_last_release, *FRESH[1:])
