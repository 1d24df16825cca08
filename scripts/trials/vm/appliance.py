"""The installed table, as a player meets it: by its screen, its touch panel and its tower."""

import base64
import json
from pathlib import Path
from typing import Any

from PIL import Image, ImageStat

from scripts.trials.vm.qemu import Machine, TrialFailed, wait_for
from scripts.trials.vm.stored import Stored

NAME = "helpers-companion"
DATA = f"/var/lib/{NAME}"
SCENE = f"/run/{NAME}/scene.json"  # the app's own account of each frame, used to find its buttons


def expect(found: object, wanted: object, what: str) -> None:
    if found != wanted:
        raise TrialFailed(f"{what}: wanted {wanted!r}, found {found!r}")


class Appliance:
    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self.rotation = 0
        self.stored: Stored | None = None  # by an earlier release
        self.rolls: list[int] = []  # every roll that the screen has shown

    def boot(self, *, network: bool = False, size: tuple[int, int] = (800, 480)) -> None:
        self.machine.power_on(network=network, size=size)
        self.wait_for_service()
        panel = Path(__file__).with_name("touch_panel.py").read_bytes()
        self.machine.run("cat >/run/panel.py; modprobe uinput", given=panel)
        self.machine.run("systemd-run --quiet python3 /run/panel.py /run/taps")
        self.machine.run("timeout 90 sh -c 'until [ -p /run/taps ]; do sleep 1; done'; udevadm settle")

    def service(self, fact: str) -> str:
        return self.machine.run(f"systemctl show --value --property={fact} {NAME}")

    def wait_for_service(self, *, other_than: str = "0") -> None:
        def running() -> bool:
            facts = self.service("MainPID,ActiveState").split()
            return "active" in facts and other_than not in facts

        wait_for("the service to report its first frame", running)

    def restart(self) -> None:
        """Only the table, with the machine left running."""
        process = self.service("MainPID")
        self.machine.run(f"systemctl restart {NAME}")
        self.wait_for_service(other_than=process)
        self.see_table()

    def scene(self) -> Any:
        return json.loads(self.machine.read(SCENE))

    def wait_for_text(self, text: str, *, shown: bool = True) -> None:
        wait_for(f"{text!r} to be shown: {shown}", lambda: (text in " ".join(self.scene()["texts"])) == shown)

    def picture(self) -> Image.Image:
        """The virtual screen, turned upright."""
        return self.machine.screen().rotate(-self.rotation, expand=True)

    def keep_picture(self, name: str) -> None:
        self.machine.screen().save(self.machine.folder / f"{name}.png")

    def tap(self, target: str) -> None:
        x, y = wait_for(f"the button {target}", lambda: self.scene()["targets"].get(target))
        width, height = self.picture().size
        across, down = x / width, y / height
        for _quarter in range(self.rotation // 90):
            across, down = down, 1 - across
        self.machine.run(f"echo {across} {down} >/run/taps")

    def go_through(self, *targets: str) -> None:
        """Each of them is on the screen that the one before opens."""
        for target in targets:
            self.tap(target)

    def back_to_the_table(self) -> None:
        while (screen := self.scene()["screen"]) != "Table":
            self.tap("back")
            self._wait_to_leave(screen)

    def _wait_to_leave(self, screen: str) -> None:
        wait_for(f"the way back from {screen}", lambda: self.scene()["screen"] != screen)

    def tap_roll(self, total: int) -> None:
        self.tap(f"roll:{total}")
        self.see_new_roll(total)

    def plug_tower(self) -> None:
        self.machine.plug_tower()
        wait_for("the table to find the tower", lambda: "Tower" in self.scene()["texts"])
        self.machine.send_serial("")

    def throw(self, first: int, second: int) -> None:
        self.machine.send_serial(f"ROLL {first} {second}")
        self.see_new_roll(first + second)

    def see_new_roll(self, total: int) -> None:
        if total in self.rolls[-1:]:
            raise ValueError("A repeated total would look like no roll at all.")
        self.rolls.append(total)
        self.see_table()

    def see_table(self) -> None:
        """Judged by the pixels: on the strip of numbers, the last roll's token is the palest by far."""
        wait_for("the table", lambda: self.scene()["screen"] == "Table")
        targets = self.scene()["targets"]

        def lit() -> list[int]:
            grey = self.picture().convert("L")
            keys = {total: targets[f"roll:{total}"] for total in range(2, 13)}
            boxes = {total: (x - 18, y - 18, x + 18, y + 18) for total, (x, y) in keys.items()}
            return [total for total, box in boxes.items() if ImageStat.Stat(grey.crop(box)).median[0] > 230]

        wait_for(f"the screen to show a roll of {self.rolls[-1]}", lambda: lit() == self.rolls[-1:])

    def backup(self) -> bytes:
        """A backup that a login makes."""
        script = f"rm -f now.zip; {NAME} backup now.zip >/dev/null; base64 now.zip"
        return base64.b64decode(self.machine.run(script, user="pi"))

    def check_saved(self) -> None:
        """A login's `export` has exactly the rolls that were shown."""
        events = map(json.loads, self.machine.run(f"{NAME} export", user="pi").splitlines())
        saved = [event.get("total") or sum(event["dice"]) for event in events if event["event"] == "roll"]
        expect(saved, self.rolls, "The saved rolls")
