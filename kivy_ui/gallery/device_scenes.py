"""Stories of the tower, the buttons and the camera."""

from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from companion.devices.buttons import ButtonReport
from companion.devices.camera import CameraReport
from companion.devices.camera_reader import SeenThrow
from companion.devices.lone_numbers import LoneThrow
from companion.devices.signals import DiceFell, DiceRead
from companion.devices.tower_reader import SeenLine
from companion.doctor.finding import note, ok, plain_fault
from companion.i18n import _
from companion.jobs.background_job import BackgroundJob
from companion.paths import APPLIANCE_DIR
from companion.rules import events as e
from companion.store.health import Health, Repair
from hardware.camera.messages import Marked, Preview
from hardware.sticks import Stick
from hardware.tower.doubts import TowerDoubt
from hardware.tower.ports import Port
from kivy_ui.gallery.props import TOWER, begin, facing, only_for, rendered_photo
from kivy_ui.gallery.rig import Rig
from kivy_ui.intents import Change, Open
from kivy_ui.screens.hardware.places import FirstCheck, Hardware


@only_for(4, 6)
def hardware(rig: Rig, players: list[e.Seated]) -> Iterator[str]:
    begin(rig, players)
    ports = (Port("/dev/ttyACM0", "Arduino Uno"), Port("/dev/ttyUSB0", "USB Serial"))
    lines = (SeenLine(1, "Dice tower v2.1", "unread"), SeenLine(2, "ROLL 3 4", "roll", (3, 4)))
    rig.pretend(replace(TOWER, link="choose", candidates=ports, lines=lines, unread=1))
    rig.pretend(ButtonReport(gpio="unavailable"))
    health = Health("unwritable", (Repair("games.sqlite3.damaged-1"), Repair(None)))
    rig.controller.change(snapshot=rig.view.snapshot._replace(health=health))
    yield "warnings"
    rig.tap("troubles")
    yield "troubles"
    rig.tap("back", "status")
    yield "hardware-tower"
    rig.tap("details")
    yield "hardware-tower-details"
    rig.tap("serial.port")
    yield "hardware-port"


@only_for(4, 6)
def camera(rig: Rig, players: list[e.Seated]) -> Iterator[str]:
    begin(rig, players)
    rig.tap("status", "tab:camera")
    yield "camera-off"
    rig.tap("camera:True")
    rig.pretend(CameraReport(state="missing", source="auto"))
    yield "camera-missing"
    dice = Marked(0.363, 0.351, 0.074, 3), Marked(0.400, 0.452, 0.074, None)
    watching = CameraReport(state="watching", preview=Preview(rendered_photo("tray.jpg", 512, 288), dice))
    rig.pretend(watching)
    yield "camera-aiming"
    rig.drag((90, 140), (540, 420))
    throws = SeenThrow((6, 1), is_sure=True), SeenThrow((3, 5), is_sure=False)
    rig.pretend(replace(watching, throws=throws, flaws=("blurred",)))
    yield "camera-trial"
    rig.tap("back")
    rig.pretend(CameraReport(state="watching"))
    guess = DiceFell(
        rig.now, "camera", number=(1, 1), dice=(3, 5), photo=rendered_photo("dice.jpg", 288, 144)
    )
    rig.receive(guess)
    yield "camera-unsure"
    yield from facing(rig, "camera-unsure")
    rig.tap("roll:2")
    rig.receive(replace(guess, at=rig.now))
    yield "camera-die-moved"


@only_for(4)
def a_first_evening(rig: Rig, players: list[e.Seated]) -> Iterator[str]:
    """The screens of a first start, which are the same for any table."""
    rig.pretend_machine(sound_cards=("Headphones", "vc4hdmi0", "vc4hdmi1"))
    rig.do(Open(FirstCheck()))
    rig.pretend_sound(has_played=True)
    rig.tap("picture:yes")
    yield "first-check"
    rig.pretend_sound(has_played=False)
    yield "first-check-no-sound"
    rig.pretend_sound(has_played=True)
    rig.tap("dice:tower", "tab:sound", "output:vc4hdmi0")
    yield "hardware-sound"
    rig.do(Change(Hardware("check")))
    findings = (
        (_("Display"), ok(_("A screen of {size} is on {port}.").format(size="800x480", port="DSI-1"))),
        (
            _("Touch"),
            plain_fault(_("No touch panel was found. Check its ribbon or USB cable, or plug in a mouse.")),
        ),
        (_("Tower"), note(_("No tower found. Plug one in by USB, or tap the numbers."))),
        (_("Storage"), ok(_("Games are saved in {path}.").format(path=APPLIANCE_DIR))),
        (_("Service"), ok(_("The app is running."))),
    )
    rig.app.jobs.job = BackgroundJob("doctor", findings=findings)
    yield "hardware-check"
    rig.tap("details")
    yield "hardware-check-details"
    rig.tap("back")
    begin(rig, players)
    rig.pretend_machine(sticks=())
    rig.tap("menu", "stick")
    yield "no-stick"
    rig.pretend_machine(sticks=(Stick(Path("/media/stick"), ejects_itself=True),))
    rig.wait(1)
    yield "stick"
    saved = _("Saved as {file}.").format(file="helpers-companion-backup-1.zip")
    rig.app.jobs.job = BackgroundJob("backup", words=f"{saved} {_('The stick is safe to pull.')}")
    yield "stick-safe-to-pull"
    rig.tap("export")
    yield "stick-games"


@only_for(4, 6)
def a_doubtful_tower(rig: Rig, players: list[e.Seated]) -> Iterator[str]:
    begin(rig, players)
    rig.play(e.Numbers(3, (8,)))
    rig.pretend(replace(TOWER, bare_rolls=1, as_single_dice=(LoneThrow((4,), 1),)))
    rig.receive(DiceRead(4, None, "tower", rig.now - 60))
    yield "tower-says-one-die"
    rig.tap("undo")
    rig.pretend(replace(TOWER, bare_rolls=1))
    rig.receive(DiceRead(8, None, "tower", rig.now))
    yield "tower-says"
    rig.pretend(replace(TOWER, bare_rolls=2))
    rig.receive(DiceRead(9, None, "tower", rig.now))
    yield "tower-question-waits"
    rig.pretend(
        replace(TOWER, doubt=TowerDoubt("impossible", "Rolled: 1"), as_single_dice=(LoneThrow((1,), 0),))
    )
    rig.tap("call:misread")
    yield "tower-misread"
    rig.pretend(TOWER)
    rig.tap("status")
    rig.receive(DiceRead(4, None, "tower", rig.now))
    rig.tap("back")
    yield "thrown-meanwhile"
