"""The settings, with their defaults."""

from typing import Literal

from msgspec import Struct, field

from hardware.gpio.wiring import Wiring


class SerialSettings(Struct, frozen=True):
    port: str = "auto"
    baud: int = 9600
    single_number: Literal["total", "die"] = "total"
    same_throw_seconds: float = 2.0
    pattern: str | None = None


class ScreenSettings(Struct, frozen=True):
    language: Literal["auto", "en", "cs", "de"] = "auto"
    theme: Literal["dark", "light"] = "dark"
    face_to_face: bool = False
    rotation: Literal[0, 90, 180, 270] = 0
    dim_after_seconds: int = 300


class SoundSettings(Struct, frozen=True):
    muted: bool = False
    volume: int = 70
    speech: bool = False


class Settings(Struct, frozen=True):
    serial: SerialSettings = SerialSettings()
    gpio: Wiring = field(default_factory=Wiring)
    screen: ScreenSettings = ScreenSettings()
    sound: SoundSettings = SoundSettings()
