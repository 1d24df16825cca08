import os
import socket
import uuid

import pytest

from hardware import power
from hardware.watchdog import Watchdog


@pytest.fixture(params=["file", "abstract"])
def systemd(request, tmp_path, monkeypatch):
    """A socket of the test's own, in place of systemd's."""
    monkeypatch.chdir(tmp_path)
    name = "notify" if request.param == "file" else f"@{uuid.uuid4()}"
    monkeypatch.setenv("NOTIFY_SOCKET", name)
    monkeypatch.setenv("WATCHDOG_USEC", "20000000")
    monkeypatch.setenv("WATCHDOG_PID", str(os.getpid()))
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind(name.replace("@", "\0"))
        listener.setblocking(False)
        yield listener


def test_systemd_hears_each_message(systemd):
    watchdog = Watchdog()
    watchdog.ready()
    watchdog.feed()
    watchdog.stopping()
    assert [systemd.recv(64) for _ in range(3)] == [b"READY=1", b"WATCHDOG=1", b"STOPPING=1"]
    assert watchdog.interval == 5


@pytest.mark.parametrize(
    ("variable", "value"),
    [("NOTIFY_SOCKET", ""), ("WATCHDOG_USEC", "0"), ("WATCHDOG_USEC", "soon"), ("WATCHDOG_PID", "0")],
)
def test_no_feeding_unless_systemd_asks_this_process(systemd, monkeypatch, variable, value):
    monkeypatch.setenv(variable, value)
    assert Watchdog().interval is None


def test_a_socket_that_is_gone_is_no_error(systemd):
    systemd.close()
    watchdog = Watchdog()
    watchdog.feed()
    assert watchdog.interval == 5


def test_shutting_down_makes_the_request_file(tmp_path, monkeypatch):
    monkeypatch.setenv(power.REQUEST_VARIABLE, str(tmp_path / "poweroff"))
    assert power.can_shut_down()
    assert not (tmp_path / "poweroff").exists()
    assert power.shut_down()
    assert (tmp_path / "poweroff").exists()


def test_there_is_no_shutdown_outside_the_service(tmp_path, monkeypatch):
    monkeypatch.delenv(power.REQUEST_VARIABLE, raising=False)
    assert (power.can_shut_down(), power.shut_down()) == (False, False)
    monkeypatch.setenv(power.REQUEST_VARIABLE, str(tmp_path / "missing/poweroff"))
    assert (power.can_shut_down(), power.shut_down()) == (False, False)
