"""The real table, with the probe on its window. Arguments: FOLDER PORT"""

import sys
from typing import Any

from kivy_ui import launch
from kivy_ui.__main__ import main
from scripts.trials.benchmark.probe import Showing, report_frames

_open_table = launch._open_table


def _open_with_a_probe(*args: Any) -> None:
    from kivy.core.window import Window

    from kivy_ui.window import textures
    from kivy_ui.window.app import TableWindow

    run = TableWindow.run

    def probe_and_run(table: TableWindow) -> None:
        resumed = table.touch_input.controller.view.state.rolls

        def showing() -> Showing:
            rolls = table.touch_input.shown.view.state.rolls - resumed
            work = table._layouts + textures._text_texture.cache_info().misses
            return Showing(rolls, table.pressed is not None, table.canvas.is_moving, work)

        report_frames(Window, showing)
        run(table)

    TableWindow.run = probe_and_run  # type: ignore[method-assign,assignment]
    _open_table(*args)


if __name__ == "__main__":
    launch._open_table = _open_with_a_probe  # type: ignore[assignment]
    main(["--data-dir", sys.argv[1], "--serial", sys.argv[2]])
