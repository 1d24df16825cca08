import json

import pytest

from tests.cli.test_dice import running

pytestmark = pytest.mark.slow


def test_it_rolls_on_enter_and_sends_typed_lines(tmp_path):
    with (
        running("simulate-tower") as tower,
        running("dice", "--data-dir", tmp_path, "--serial", tower.stdout.readline().strip()) as dice,
    ):
        assert "connected" in dice.stderr.readline()
        tower.stdin.write("\ntotal 1\nYou rolled: 11\n")
        thrown, typed = (json.loads(dice.stdout.readline()) for _ in range(2))
        assert tower.stdout.readline().startswith("$DICE,1,ROLL,{},{}*".format(*thrown["dice"]))
        assert typed == {"event": "roll", "total": 11}
        tower.stdin.close()
        assert tower.wait(15) == 0


def test_it_rolls_on_a_timer_with_no_keyboard(tmp_path):
    with (
        running("simulate-tower", "--every", "0.1") as tower,
        running("dice", "--data-dir", tmp_path, "--serial", tower.stdout.readline().strip()) as dice,
    ):
        tower.stdin.close()
        assert [json.loads(dice.stdout.readline())["event"] for _ in range(3)] == ["roll"] * 3
