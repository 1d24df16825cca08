"""What the commands that read pictures in their own process share."""

from collections.abc import Callable
from pathlib import Path

from companion.devices.camera import CameraReport
from companion.errors import UserError
from companion.i18n import _
from companion.settings import CameraSettings
from companion.text_files import unreadable
from hardware.camera import opencv
from hardware.camera.messages import News, Pulse, Wishes


def require_opencv() -> None:
    """Call this before importing anything that needs it."""
    if not opencv.is_installed():
        raise UserError(CameraReport(state="no_extra").words().sentence)
    opencv.prepare()


def is_film(source: str) -> bool:
    """A device may come later, and is waited for. A film must be there."""
    if source in ("off", "auto", "module", "webcam") or Path(source).is_char_device():
        return False
    return Path(source).is_file() or not source.startswith("/dev/")


def watch(camera: CameraSettings, say: Callable[[str], None], tell: Callable[[News], None]) -> None:
    """A film is read as fast as it decodes, and then this returns. A damaged one raises UserError."""
    require_opencv()
    from hardware.camera.reader import Outlets, Reader

    def tell_or_refuse(news: News) -> None:
        if isinstance(news, Pulse) and news.state == "cut":
            raise UserError(CameraReport(state="cut", source=camera.source).words().sentence)
        if isinstance(news, Pulse) and news.state not in ("watching", "ended") and is_film(camera.source):
            message = _("{file}: this is no film that can be read, or its frames are larger than 4K.")
            raise UserError(message.format(file=camera.source))
        tell(news)

    if is_film(camera.source) and not Path(camera.source).is_fifo():
        try:
            Path(camera.source).open("rb").close()
        except OSError as error:
            raise unreadable(Path(camera.source), error) from None
    Reader(camera.source, Outlets(say, tell_or_refuse, lambda: Wishes(camera.area)), paced=False).run()
