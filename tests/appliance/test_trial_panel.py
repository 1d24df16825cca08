"""The touch panel of the virtual-machine trial."""

import pytest

from scripts.vm.touch_panel import SPAN, position


@pytest.mark.parametrize("share", [0, 0.5, 0.94756, 1])
def test_two_taps_on_one_spot_differ_by_one_step_and_stay_on_the_panel(share):
    first, second = position(share, finger=6), position(share, finger=7)
    assert abs(first - second) == 1
    for found in (first, second):
        assert 0 <= found <= SPAN
        assert found == pytest.approx(share * SPAN, abs=1.5)
