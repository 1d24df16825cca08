"""A virtual stand-in for the Pi: one Cortex-A72, a display, a USB tower and speaker, and a power switch."""

import base64
import json
import socket
import subprocess
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any, TypeVar

from PIL import Image

T = TypeVar("T")


class TrialFailed(Exception):
    pass


def wait_for(what: str, look: Callable[[], T | None], seconds: float = 480) -> T:
    """Looks ever more seldom, since each look takes the guest's only core from the work that is awaited."""
    started = time.monotonic()
    while not (found := look()):
        waited = time.monotonic() - started
        if waited > seconds:
            raise TrialFailed(f"Waited {seconds:.0f} s for {what}.")
        time.sleep(min(0.5 + waited / 4, 8))
    return found


class Channel:
    """JSON requests and replies on a Unix socket, as QEMU's monitor and its guest agent both speak them."""

    def __init__(self, connection: socket.socket) -> None:
        self._connection = connection
        self._unread = b""
        self._requests = 0

    def call(self, command: str, arguments: dict[str, Any] | None = None, seconds: float = 120) -> Any:
        self._requests += 1
        request = {"execute": command, "arguments": arguments or {}, "id": self._requests}
        self._connection.settimeout(seconds)
        self._connection.sendall(json.dumps(request).encode() + b"\n")
        while (reply := self._read()).get("id") != self._requests:
            continue
        if "error" in reply:
            raise TrialFailed(f"{command}: {reply['error']['desc']}")
        return reply["return"]

    def _read(self) -> Any:
        while b"\n" not in self._unread:
            if not (data := self._connection.recv(1 << 20)):
                raise TrialFailed("The virtual machine is gone.")
            self._unread += data
        line, self._unread = self._unread.split(b"\n", 1)
        return json.loads(line)


class Machine:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._running = ExitStack()

    def power_on(self, *, network: bool = False, size: tuple[int, int] = (800, 480)) -> None:
        """Boot. As in the game box, there is no network unless asked for, and the clock is unset."""
        self._process = subprocess.Popen(self._command(network, size), cwd=self.folder)
        self._running.callback(self._process.wait)
        self._running.callback(self._process.kill)
        self._monitor = Channel(self._connect("monitor"))
        self._monitor.call("qmp_capabilities")
        self._agent = Channel(self._connect("agent"))
        self._tower = self._connect("tower")
        wait_for("the boot", self._booted, 600)

    def cut_power(self) -> None:
        """Kill QEMU: whatever the guest has not written to its disk is lost."""
        self._running.close()

    def wait_until_off(self) -> None:
        wait_for("the machine to switch itself off", lambda: self._process.poll() == 0)
        self._running.close()

    def shut_down(self) -> None:
        self.run("systemd-run --quiet --on-active=1 --timer-property=AccuracySec=1 systemctl poweroff")
        self.wait_until_off()

    def attempt(self, script: str, *, user: str = "root", given: bytes = b"") -> tuple[int, str]:
        """Run a shell script in the guest, and return its exit status and all that it printed."""
        command = ["bash", "-ec", f"exec 2>&1; {script}"]
        if user != "root":
            command = ["runuser", "-u", user, "--", "env", "-C", f"/home/{user}", *command]
        arguments = ["PATH=/usr/local/bin:/usr/sbin:/usr/bin", "LANG=C.UTF-8", *command]
        request = {"path": "/usr/bin/env", "arg": arguments, "capture-output": True}
        if given:
            request["input-data"] = base64.b64encode(given).decode()
        started = self._agent.call("guest-exec", request)
        began = time.monotonic()
        while not (result := self._agent.call("guest-exec-status", started))["exited"]:
            waited = time.monotonic() - began
            if waited > 3600:
                raise TrialFailed(f"Still running after an hour: {script}")
            time.sleep(min(0.1 + waited / 10, 3))
        return result.get("exitcode", -1), base64.b64decode(result.get("out-data", "")).decode().strip()

    def run(self, script: str, *, user: str = "root", given: bytes = b"") -> str:
        status, output = self.attempt(script, user=user, given=given)
        if status:
            raise TrialFailed(f"Exit status {status} from: {script}\n{output}")
        return output

    def read(self, path: str) -> bytes:
        """A small file of the guest's. Much cheaper than running `cat` there."""
        handle = self._agent.call("guest-file-open", {"path": path})
        reply = self._agent.call("guest-file-read", {"handle": handle, "count": 1 << 18})
        self._agent.call("guest-file-close", {"handle": handle})
        return base64.b64decode(reply["buf-b64"])

    def send_serial(self, line: str) -> None:
        self._tower.sendall(line.encode() + b"\r\n")

    def plug_tower(self) -> None:
        self._monitor.call("device_add", {"driver": "usb-serial", "chardev": "tower", "id": "tower"})

    def plug_stick(self, image: Path, *, read_only: bool = False) -> None:
        drive = {"driver": "file", "filename": str(image), "node-name": "flash", "read-only": read_only}
        self._monitor.call("blockdev-add", drive)
        self._monitor.call("device_add", {"driver": "usb-storage", "drive": "flash", "id": "stick"})

    def pull_stick(self) -> None:
        self._monitor.call("device_del", {"id": "stick"})
        time.sleep(3)
        self._monitor.call("blockdev-del", {"node-name": "flash"})

    def press_keys(self, *keys: str) -> None:
        self._monitor.call("send-key", {"keys": [{"type": "qcode", "data": key} for key in keys]})

    def screen(self) -> Image.Image:
        self._monitor.call("screendump", {"filename": "screen.ppm"})
        with Image.open(self.folder / "screen.ppm") as picture:
            return picture.convert("RGB")

    def _command(self, network: bool, size: tuple[int, int]) -> list[str]:
        options = [
            "-nodefaults -machine virt -accel tcg -cpu cortex-a72 -smp 1 -m 2048 -display none",
            # The guest's clock counts 2 ns for each instruction. So the service's time limits meet the same
            # machine on any host, and one that is slower than a Pi.
            "-icount shift=1",
            "-kernel vmlinuz -initrd initrd.img -drive file=disk.qcow2,if=virtio -serial file:console.log",
            "-device virtio-rng-pci -qmp unix:monitor,server=on,wait=off",
            # Not virtio-gpu, which cannot show SDL's pixel format.
            f"-device bochs-display,xres={size[0]},yres={size[1]},romfile=",
            "-device qemu-xhci,p2=8,p3=8 -device usb-kbd",
            "-chardev socket,id=tower,path=tower,server=on,wait=off",
            "-audiodev wav,id=speaker,path=speaker.wav -device usb-audio,audiodev=speaker",
            "-chardev socket,id=agent,path=agent,server=on,wait=off -device virtio-serial-pci",
            "-device virtserialport,chardev=agent,name=org.qemu.guest_agent.0",
            "-netdev user,id=net,ipv6=off -device virtio-net-pci,netdev=net,romfile="
            if network
            else "-rtc base=1970-01-02",
        ]
        kernel = "root=/dev/vda ro console=ttyAMA0 mitigations=off fsck.repair=yes"
        return ["nice", "qemu-system-aarch64", *" ".join(options).split(), "-append", kernel]

    def _connect(self, name: str) -> socket.socket:
        connection = self._running.enter_context(socket.socket(socket.AF_UNIX))
        wait_for(f"QEMU's {name} socket", lambda: connection.connect_ex(str(self.folder / name)) == 0, 30)
        return connection

    def _booted(self) -> bool:
        try:
            self._agent.call("guest-ping", seconds=3)
        except TimeoutError:
            return False
        return True
