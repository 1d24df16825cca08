"""`camera-tower`: the camera as a tower for another machine. It writes checked lines, and nothing else."""

import argparse
import sys
from contextlib import closing

from msgspec.structs import replace

from companion.cli.dice import sound_settings
from companion.cli.warnings import warn
from companion.devices.camera import CameraReport
from companion.devices.camera_in_process import watch
from companion.errors import UserError
from companion.i18n import _
from companion.settings import CameraSettings
from hardware.camera.messages import News, Pulse
from hardware.tower.sender import Sender
from hardware.tower.serial_port import PORT_ERRORS


def run(args: argparse.Namespace) -> int:
    settings = sound_settings(args)
    camera = replace(settings.camera, source="auto") if settings.camera.source == "off" else settings.camera
    if args.to:
        with closing(_opened(args.to, settings.serial.baud)) as sender:
            _serve(camera, sender, args.to)
    else:
        _serve(camera, None, "")
    return 0


def _serve(camera: CameraSettings, sender: Sender | None, port: str) -> None:
    told, was_connected = "", True

    def say(line: str) -> None:
        data = f"{line}\r\n".encode()
        if sender:
            sender.send(data)
        else:
            sys.stdout.buffer.write(data)
            sys.stdout.buffer.flush()

    def tell(news: News) -> None:
        nonlocal told, was_connected
        if not isinstance(news, Pulse):
            return
        if news.state != told:
            told = news.state
            warn(CameraReport(state=news.state, source=camera.source).words().sentence)
        if sender and sender.reconnect() != was_connected:
            was_connected = not was_connected
            lost = _("Nothing is at {port}. Check the cable, or choose another port.")
            warn((_("{port} is open again.") if was_connected else lost).format(port=port))

    watch(camera, say, tell)


def _opened(path: str, baud: int) -> Sender:
    try:
        return Sender(path, baud)
    except PORT_ERRORS:
        message = _("{port} does not work as a serial port. Replug it, or choose another port.")
        raise UserError(message.format(port=path)) from None
