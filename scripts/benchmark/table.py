"""The real table, with the probe on its window. Arguments: FOLDER PORT"""

import sys
from typing import Any

from kivy_ui import ui
from kivy_ui.__main__ import main
from scripts.benchmark.probe import report_frames

_make = ui.Ui.__init__


def _make_and_probe(self: ui.Ui, *args: Any) -> None:
    from kivy.core.window import Window

    _make(self, *args)
    resumed = self.view.state.rolls
    report_frames(Window, lambda: self.view.state.rolls - resumed)


if __name__ == "__main__":
    ui.Ui.__init__ = _make_and_probe  # type: ignore[method-assign,assignment]
    main(["--data-dir", sys.argv[1], "--serial", sys.argv[2]])
