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
        tower.stdin.write("\n")
        thrown = json.loads(dice.stdout.readline())
        assert tower.stdout.readline().startswith("$DICE,1,ROLL,{},{}*".format(*thrown["dice"]))
        total = 10 if sum(thrown["dice"]) == 11 else 11  # the same total would be read as that throw's sum
        tower.stdin.write(f"total 1\nYou rolled: {total}\n")
        assert json.loads(dice.stdout.readline()) == {"event": "roll", "total": total}
        tower.stdin.close()
        assert tower.wait(15) == 0


def test_it_rolls_on_a_timer_with_no_keyboard(tmp_path):
    with (
        running("simulate-tower", "--every", "0.1") as tower,
        running("dice", "--data-dir", tmp_path, "--serial", tower.stdout.readline().strip()) as dice,
    ):
        tower.stdin.close()
        assert [json.loads(dice.stdout.readline())["event"] for _ in range(3)] == ["roll"] * 3
