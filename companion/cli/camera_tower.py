"""`camera-tower`: the camera as a tower for another machine. It writes checked lines, and nothing else."""

import argparse
import sys
from contextlib import ExitStack
from typing import BinaryIO

import serial
from msgspec.structs import replace

from companion.cli.dice import sound_settings
from companion.cli.warnings import warn
from companion.devices.camera import CameraReport
from companion.devices.camera_in_process import watch
from companion.errors import UserError
from companion.i18n import _
from hardware.camera.messages import News, Pulse
from hardware.tower.serial_port import PORT_ERRORS


def run(args: argparse.Namespace) -> int:
    settings = sound_settings(args)
    camera = replace(settings.camera, source="auto") if settings.camera.source == "off" else settings.camera
    told = ""

    def tell(news: News) -> None:
        nonlocal told
        if isinstance(news, Pulse) and news.state != told:
            told = news.state
            warn(CameraReport(state=news.state, source=camera.source).words().sentence)

    with ExitStack() as opened:
        wire = opened.enter_context(_port(args.to, settings.serial.baud)) if args.to else sys.stdout.buffer
        watch(camera, lambda line: _send(wire, line), tell)
    return 0


def _port(path: str, baud: int) -> serial.Serial:
    try:
        return serial.Serial(path, baud)
    except PORT_ERRORS:
        message = _("{port} does not work as a serial port. Replug it, or choose another port.")
        raise UserError(message.format(port=path)) from None


def _send(wire: serial.Serial | BinaryIO, line: str) -> None:
    wire.write(f"{line}\r\n".encode())
    wire.flush()
