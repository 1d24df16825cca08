"""A serial port that a tower's lines are written to. It is opened again when its cable comes back."""

from contextlib import suppress

import serial

from hardware.tower.serial_port import PORT_ERRORS, is_at

WRITE_SECONDS = 2.0


class Sender:
    def __init__(self, path: str, baud: int) -> None:
        """Raises one of PORT_ERRORS if the port does not open now."""
        self._path = path
        self._port = serial.Serial(path, baud, write_timeout=WRITE_SECONDS)

    def reconnect(self) -> bool:
        """Whether the port is there. Call this often: a lost device keeps its name while it is open."""
        if not is_at(self._port, self._path):
            self.close()
            with suppress(*PORT_ERRORS):
                self._port.open()
        return self._port.is_open

    def send(self, data: bytes) -> None:
        """With no port it is dropped. The next line's number shows the gap, and the table asks."""
        for _attempt in range(2):  # the first may only find out that the device is gone
            try:
                if self.reconnect():
                    self._port.write(data)
                    self._port.flush()
                return
            except PORT_ERRORS:
                self.close()

    def close(self) -> None:
        with suppress(*PORT_ERRORS):
            self._port.close()
