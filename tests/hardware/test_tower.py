"""The serial link, through pyserial on pseudo-terminals."""

import errno
import os
import select
import termios
import threading
import time
from itertools import pairwise

import pytest
import serial

from hardware.tower.ports import find_ports
from hardware.tower.serial_port import refusal_of
from tests.hardware.rig import wait_for

pytestmark = pytest.mark.slow

UNO = "serial/by-id/usb-Arduino__www.arduino.cc__0043_75833353934351E0A1B2-if00"
CH340 = "serial/by-id/usb-1a86_USB_Serial-if00-port0"
GARBLE = b"\xfe\x8c\x00\xe4\x9c"


def test_it_reads_rolls_and_never_writes(rig):
    tower = rig.connect()
    tower.send(b"3 4\nRO")
    tower.send(b"LL 9\r\n")
    assert rig.rolls(2) == [(3, 4), 9]
    assert select.select([tower.fd], [], [], 0)[0] == []


def test_bytes_from_before_the_port_was_opened_make_no_roll(rig):
    tower = rig.plug()
    tower.send(b"6 6\n5 5\n1")
    rig.start({"serial.port": tower.path})
    rig.until_tower(link="connected")
    tower.send(b"2\n3 4\n")
    assert rig.rolls(1) == [(3, 4)]


def test_a_cable_pulled_in_mid_line_returns_under_another_name(rig):
    tower = rig.plug("ttyUSB0")
    rig.start()
    rig.until_tower(link="connected")
    tower.send(b"1 1\nROLL 3")
    rig.rolls(1)
    tower.unplug()
    rig.until_tower(link="searching")
    tower = rig.plug("ttyUSB1")
    rig.until_tower(link="connected", port=str(rig.dev / "ttyUSB1"))
    tower.send(b" 4\n5 6\n")
    assert rig.rolls(2) == [(1, 1), (5, 6)]


def test_a_named_port_is_waited_for_and_comes_back(rig):
    rig.start({"serial.port": str(rig.dev / UNO)})
    for count in (1, 2):
        rig.until_tower(link="missing")
        tower = rig.plug(UNO)
        rig.until_tower(link="connected")
        tower.send(b"2 5\n")
        assert rig.rolls(count) == [(2, 5)] * count
        tower.unplug()


def test_a_name_that_passes_to_another_device_is_followed(rig):
    first, second = rig.plug("tower"), rig.plug()
    rig.start({"serial.port": str(rig.dev / "tower")})
    rig.until_tower(link="connected")
    first.names[0].unlink()
    rig.until_tower(link="missing")
    first.names[0].symlink_to(second.path)
    rig.until_tower(link="connected")
    second.send(b"8\n")
    assert rig.rolls(1) == [8]


def test_auto_passes_over_the_pis_own_uart(rig):
    rig.plug("ttyAMA0", "serial0")
    rig.plug("ttyS0")
    rig.start()
    assert rig.until_tower(link="searching").candidates == ()


def test_auto_offers_to_remember_a_stable_name_once_it_has_given_a_roll(rig):
    tower = rig.plug("ttyACM0", UNO)
    rig.start()
    status = rig.until_tower(link="connected", port=str(rig.dev / UNO))
    assert (status.remember, status.candidates[0].label) == ((), "Arduino www.arduino.cc 0043 (ttyACM0)")
    tower.send(b"1 2\n3")
    rig.rolls(1)
    assert rig.status.tower.remember == (("serial.port", str(rig.dev / UNO)),)
    rig.apply(dict(rig.status.tower.remember))
    tower.send(b" 4\n")  # whole only if the port stayed open
    assert rig.rolls(2) == [(1, 2), (3, 4)]
    assert rig.status.tower.remember == ()


def test_with_two_devices_it_asks(rig):
    rig.plug("ttyACM0", UNO)
    tower = rig.plug("ttyUSB0", CH340)
    rig.start()
    rig.apply({"serial.port": rig.until_tower(link="choose").candidates[1].path})
    rig.until_tower(link="connected", port=str(rig.dev / CH340))
    tower.send(b"7\n")
    assert rig.rolls(1) == [7]


def test_auto_does_not_stray_to_a_device_that_was_plugged_in_beside_the_tower(rig):
    tower = rig.plug("ttyACM0", UNO)
    rig.start()
    rig.until_tower(link="connected")
    rig.plug("ttyUSB0", CH340)
    wait_for(lambda: len(rig.status.tower.candidates) == 2)
    tower.unplug()
    assert rig.until_tower(link="searching").port is None


def test_twin_boards_are_told_apart_by_their_sockets(rig):
    rig.plug("ttyUSB0", "serial/by-path/usb-0:1.1")
    rig.plug("ttyUSB1", "serial/by-path/usb-0:1.2", CH340)
    assert [port.path[-9:] for port in find_ports(rig.dev)] == ["usb-0:1.1", "usb-0:1.2"]


def test_a_busy_port_is_taken_once_it_is_free(rig):
    tower = rig.plug()
    with serial.Serial(tower.path, exclusive=True):
        rig.start({"serial.port": tower.path})
        rig.until_tower(link="busy")
    assert rig.until_tower(link="connected").port == tower.path


def test_a_forbidden_port_is_told_from_a_missing_one():
    assert refusal_of(serial.SerialException(errno.EACCES, "could not open port")) == "denied"


@pytest.mark.parametrize("name", ["file", "."])
def test_what_is_no_serial_port_is_a_status(rig, tmp_path, name):
    (tmp_path / "file").write_text("3 4\n")
    rig.start({"serial.port": str(tmp_path / name)})
    rig.until_tower(link="unusable")
    assert rig.signals == []


def test_switching_off_frees_the_port(rig):
    tower = rig.connect()
    rig.apply({"serial.port": "off"})
    rig.until_tower(link="off")
    with serial.Serial(tower.path, exclusive=True) as port:
        assert port.is_open


def test_a_wrong_speed_is_recognised_and_the_usual_ones_are_tried(rig):
    tower = rig.connect()
    tower.send(GARBLE * 110 + b"\n")
    rig.until_tower(unread=1, link="connected")
    tower.send(GARBLE)
    rig.until_tower(link="wrong_baud", baud=115200)
    tower.send(b"7\n" + GARBLE)  # noise can spell a short line
    rig.until_tower(link="wrong_baud", baud=57600)
    assert termios.tcgetattr(tower.port_fd)[4] == termios.B57600
    tower.send(b"ROLL 3 4\r\n")
    assert rig.rolls(1) == [(3, 4)]
    assert rig.until_tower(link="connected").remember == (("serial.baud", 57600),)


def test_a_new_speed_and_shape_apply_at_once(rig):
    tower = rig.connect()
    rig.apply({"serial.baud": 115200, "serial.single_number": "die"})
    rig.until_tower(baud=115200)
    assert termios.tcgetattr(tower.port_fd)[4] == termios.B115200
    tower.send(b"6\n")
    rig.until_tower(half_roll=6)
    tower.send(b"2\n")
    assert rig.rolls(1) == [(6, 2)]


def test_a_flood_is_reported_and_the_next_real_roll_gets_through(rig):
    tower = rig.connect()
    tower.send(b"3 4\n5 6\n" * 10_000 + b"x" * 100_000 + b"\nend\n")
    wait_for(
        lambda: (
            rig.status.tower.lines
            and rig.status.tower.lines[-1].text == "end"
            and not rig.status.tower.flooded
        )
    )
    assert rig.status.tower.unread > 15_000
    assert len(rig.status.tower.lines) == 200
    flood = len(rig.signals)
    assert flood < 1000
    time.sleep(0.1)
    tower.send(b"1 1\n")
    assert rig.rolls(flood + 1)[flood:] == [(1, 1)]


def test_changes_are_announced_at_a_gentle_pace_and_not_at_all_while_idle(rig):
    tower = rig.connect()
    for _ in range(60):
        tower.send(b"chatter\n")
        time.sleep(0.005)
    rig.until_tower(unread=60)
    wait_for(lambda: rig.changes and rig.changes[-1][1] == rig.status)
    time.sleep(0.3)
    announced = list(rig.changes)
    assert all(later[0] - earlier[0] >= 0.09 for earlier, later in pairwise(announced))
    time.sleep(0.4)
    assert rig.changes == announced


def test_lines_since_a_mark_are_all_reported(rig):
    tower = rig.connect()
    tower.send(b"before\n")
    mark = rig.until_tower(unread=1).mark
    tower.send(b"after\n" * 50)
    rig.until_tower(unread=51)
    assert [line.text for line in rig.status.tower.heard_since(mark)] == ["after"] * 50


def test_stopping_leaves_no_thread_and_no_open_file(rig):
    tower = rig.plug()
    threads, files = set(threading.enumerate()), set(os.listdir("/proc/self/fd"))  # noqa: PTH208
    rig.start({"serial.port": tower.path})
    rig.until_tower(link="connected")
    rig.devices.stop()
    wait_for(lambda: set(threading.enumerate()) <= threads)
    assert len(os.listdir("/proc/self/fd")) <= len(files)  # noqa: PTH208
