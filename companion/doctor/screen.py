"""The display and the touch panel."""

import ctypes
import os
import sys

from companion.doctor.finding import Findings, fault, note, ok, plain_fault
from companion.doctor.host import Host, text_of
from companion.i18n import _
from hardware.displays import screens
from hardware.touch_panels import input_devices

# What SDL loads from the system, and the Debian package of each.
DESKTOP_LIBRARIES = {"libGL.so.1": "libgl1", "libX11.so.6": "libx11-6", "libXext.so.6": "libxext6"}
DIRECT_LIBRARIES = {
    "libGL.so.1": "libgl1",
    "libEGL.so.1": "libegl1",
    "libgbm.so.1": "libgbm1",
    "libdrm.so.2": "libdrm2",
    "libudev.so.1": "libudev1",
}


def check_display(host: Host) -> Findings:
    if _draws_directly(host):
        yield from _missing_libraries(DIRECT_LIBRARIES)
        yield from _connected_screen(host)
    elif sys.platform != "linux":
        yield ok(_("The app opens in a window on the desktop."))
    elif display := os.environ.get("DISPLAY"):
        yield from list(_missing_libraries(DESKTOP_LIBRARIES)) or _desktop(display)
    elif os.environ.get("WAYLAND_DISPLAY"):
        yield fault(_("This Wayland desktop offers no X11 display. Install and enable Xwayland."))
    else:
        yield fault(
            _(
                "There is no desktop here. Run this from one, or make a Pi boot to the app with "
                "sudo scripts/install."
            )
        )


def check_touch(host: Host) -> Findings:
    panels, mice = input_devices("TOUCHSCREEN", host.root), input_devices("MOUSE", host.root)
    direct = _draws_directly(host)
    if panels:
        name = text_of(host.root / "sys/class/input" / panels[0].name / "device/name")
        found = ok(_("The touch panel is {name}.").format(name=name or panels[0]))
        yield from list(host.locked(panels if direct else [], "input")) or [found]
    elif not direct or any(map(host.table_user.can_use, mice)):
        yield note(_("No touch panel was found. A mouse works instead."))
    elif set(mice) & set(input_devices("KEYBOARD", host.root)):
        yield plain_fault(
            _("A keyboard's touchpad is not read, since its keys come with it. Plug in a mouse.")
        )
    else:
        yield plain_fault(_("No touch panel was found. Check its ribbon or USB cable, or plug in a mouse."))


def _draws_directly(host: Host) -> bool:
    return host.service is not None or os.environ.get("SDL_VIDEODRIVER", "").lower() == "kmsdrm"


def _missing_libraries(libraries: dict[str, str]) -> Findings:
    missing = []
    for library, package in libraries.items():
        try:
            ctypes.CDLL(library)
        except OSError:
            missing.append(package)
    if missing:
        message = _("Graphics libraries are missing. Run sudo apt install {packages}")
        yield fault(message.format(packages=" ".join(missing)))


def _desktop(display: str) -> Findings:
    x11 = ctypes.CDLL("libX11.so.6")
    x11.XOpenDisplay.restype = ctypes.c_void_p
    if connection := x11.XOpenDisplay(os.fsencode(display)):
        x11.XCloseDisplay(ctypes.c_void_p(connection))
        yield ok(_("The app opens in a window on the desktop."))
    else:
        message = _("The display {display} does not answer. Run this from the desktop, without sudo.")
        yield fault(message.format(display=display))


def _connected_screen(host: Host) -> Findings:
    connectors = host.find("sys/class/drm/card*-*")
    connected = screens(host.root / "sys/class/drm")
    if not connectors:
        yield fault(
            _(
                "No display driver is loaded. Put dtoverlay=vc4-kms-v3d in /boot/firmware/config.txt, "
                "then reboot."
            )
        )
    elif not connected:
        yield plain_fault(
            _("No screen is connected. Check its ribbon or HDMI cable and its power, then reboot.")
        )
    else:
        card, port, size, _display = connected[0]
        locked = [
            *host.locked(host.find(f"dev/dri/card{card}"), "video"),
            *host.locked(host.find("dev/dri/renderD*"), "render"),
        ]
        yield from locked or [ok(_("A screen of {size} is on {port}.").format(size=size, port=port))]
    if len(connected) > 1 and not connected[0].port.startswith("DSI"):
        message = _("Several screens are connected: {ports}. If the table is on the wrong one, unplug that.")
        yield note(message.format(ports=", ".join(screen.port for screen in connected)))
    if "rotate=180" in text_of(host.root / "proc/cmdline"):
        yield note(
            _("rotate=180 in cmdline.txt may turn the picture but not touch. Turn both in the app instead."),
            _("The picture may be turned, and touch not. See Details."),
        )
