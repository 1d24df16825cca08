"""The reader's process, as the table starts it: python -m hardware.camera SOURCE CHANNEL START

Checked lines go to stdout. CHANNEL is the number of an open socket, for `messages`.
A film is played from START seconds on.
"""

import os
import socket
import sys
from contextlib import suppress

import msgspec

from hardware.camera import opencv
from hardware.camera.messages import News, Wishes


class Channel:
    def __init__(self, number: int) -> None:
        self._socket = socket.socket(fileno=number)
        self._wishes: Wishes | None = None
        self._unended = b""

    def tell(self, news: News) -> None:
        self._socket.sendall(msgspec.json.encode(news) + b"\n")

    def wishes(self) -> Wishes:
        """The latest. It waits only for the first."""
        with suppress(BlockingIOError):
            while data := self._socket.recv(4096, socket.MSG_DONTWAIT if self._wishes else 0):
                *lines, self._unended = (self._unended + data).split(b"\n")
                self._wishes = msgspec.json.decode(lines[-1], type=Wishes) if lines else self._wishes
            raise ConnectionError("the table has gone")
        return self._wishes or Wishes()


def main(source: str, number: str, start: str) -> None:
    os.nice(5)  # a touch comes first
    opencv.prepare()
    from hardware.camera.reader import Outlets, Reader

    channel = Channel(int(number))
    outlets = Outlets(lambda line: print(line, flush=True), channel.tell, channel.wishes)
    with suppress(ConnectionError):
        Reader(source, outlets, paced=True, start=float(start)).run()


if __name__ == "__main__":
    main(*sys.argv[1:])
