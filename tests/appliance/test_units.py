"""The units and scripts, checked without installing them. scripts/trials/vm installs and boots them."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from companion.cli.parser import build_parser
from companion.paths import APPLIANCE_DIR
from hardware.power import REQUEST_VARIABLE
from hardware.sound.mixer import LEVEL_VARIABLE

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
SYSTEMD = ROOT / "systemd"
SERVICE = SYSTEMD / "helpers-companion.service"


def run(*command):
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, env=os.environ | {"LC_ALL": "C"})


def values(unit, key):
    return " ".join(re.findall(rf"^{key}=(.*)$", unit.read_text(), re.MULTILINE)).split()


def verify(folder, edit=lambda text: text):
    """What systemd says of our units, with the program that only an install provides swapped for `true`."""
    program = values(SERVICE, "ExecStart")[0]
    copies = []
    for unit in [*SYSTEMD.glob("*.service"), *SYSTEMD.glob("*.path")]:
        copies.append(folder / unit.name)
        copies[-1].write_text(edit(unit.read_text().replace(program, shutil.which("true"))))
    result = run("systemd-analyze", "verify", "--man=no", *copies)
    return result.returncode, [line for line in result.stderr.splitlines() if "helpers-companion" in line]


def test_systemd_accepts_the_units_without_a_warning(tmp_path):
    assert verify(tmp_path) == (0, [])


def test_that_check_notices_a_misspelt_key(tmp_path):
    _, warnings = verify(tmp_path, lambda text: text.replace("WatchdogSec", "WatchDogSec"))
    assert "WatchDogSec" in warnings[0]


def test_the_service_is_hardened():
    result = run("systemd-analyze", "security", "--offline=true", "--threshold=20", "--json=short", SERVICE)
    assert result.returncode == 0, result.stderr
    closed = {finding["name"] for finding in json.loads(result.stdout) if finding["set"]}
    assert {"User=/DynamicUser=", "RestrictAddressFamilies=~AF_(INET|INET6)", "ProtectSystem="} <= closed


def test_the_units_and_the_app_agree():
    assert build_parser().parse_args(values(SERVICE, "ExecStart")[1:]).fullscreen
    assert values(SERVICE, "ReadWritePaths") == [str(APPLIANCE_DIR), "-/media/helpers-companion"]
    assert f"\nd {APPLIANCE_DIR} " in (SYSTEMD / "helpers-companion.tmpfiles").read_text()
    [request] = values(SYSTEMD / "helpers-companion-poweroff.path", "PathExists")
    assert f"{REQUEST_VARIABLE}={request}" in values(SERVICE, "Environment")
    assert f"{LEVEL_VARIABLE}=0dB" in values(SERVICE, "Environment")
    assert Path(request).parent == Path("/run", *values(SERVICE, "RuntimeDirectory"))


@pytest.mark.parametrize(
    ("partition", "is_mounted"),
    [
        ({"ID_FS_LABEL": "STICK"}, True),
        ({"ID_PART_ENTRY_TYPE": "0xc"}, True),
        ({"ID_PART_ENTRY_TYPE": "ebd0a0a2-b9e5-4433-87c0-68b6b72699c7"}, True),
        ({"ID_PART_ENTRY_TYPE": "c12a7328-f81f-11d2-ba4b-00a0c93ec93b", "ID_FS_LABEL": "EFI"}, False),
        ({"ID_PART_ENTRY_TYPE": "0xef"}, False),
        ({"ID_FS_LABEL": "bootfs"}, False),
    ],
)
def test_the_rule_for_sticks_passes_over_efi_and_boot_partitions(partition, is_mounted):
    rules = (SYSTEMD / "helpers-companion.rules").read_text().replace("\\\n", "")
    [rule] = [line for line in rules.splitlines() if "systemd-mount" in line]
    found = {"ID_FS_TYPE": "vfat"} | partition
    conditions = re.findall(r'ENV\{(\w+)\}([=!])="(.*?)"', rule)
    holds = [(found.get(key, "") in wanted.split("|")) == (sign == "=") for key, sign, wanted in conditions]
    assert all(holds) == is_mounted


def test_every_file_has_a_place_to_be_installed():
    listed = run("bash", "-c", 'source systemd/files.sh; echo "${!system_files[@]}"').stdout.split()
    assert {*listed, "files.sh"} == {file.name for file in SYSTEMD.iterdir()}


def test_the_user_is_made_with_its_groups(tmp_path):
    (tmp_path / "etc").mkdir()
    result = run(
        "systemd-sysusers", "--dry-run", f"--root={tmp_path}", SYSTEMD / "helpers-companion.sysusers"
    )
    assert result.returncode == 0, result.stderr
    assert f"Creating user '{values(SERVICE, 'User')[0]}'" in result.stderr
    assert {"video", "render", "audio", "dialout", "gpio"} <= set(re.findall(r"group '(\w+)'", result.stderr))


@pytest.mark.parametrize(
    "script",
    [
        "scripts/install",
        "scripts/uninstall",
        "scripts/dev/check-wheels",
        "scripts/trials/vm/make-image",
        "systemd/files.sh",
    ],
)
def test_shellcheck_finds_nothing(script):
    result = run("shellcheck", "-x", script)
    assert result.returncode == 0, result.stdout
