"""The game's figures, as charts."""

from companion.i18n import _
from kivy_ui.parts.buttons import ROW, one_of
from kivy_ui.parts.charts import chart_panel, column_chart, row_chart
from kivy_ui.parts.heading import heading
from kivy_ui.presenters import statistics
from kivy_ui.presenters.intents import Change
from kivy_ui.presenters.places import Statistics
from kivy_ui.presenters.view import View
from kivy_ui.scene.scene import Scene


def draw(scene: Scene, view: View, place: Statistics) -> None:
    tabs = statistics.tabs(view)
    tab = place.tab if place.tab in tabs else "dice"
    row, body = heading(scene, view, _("Statistics")).bottom(ROW)
    one_of(scene, row, "tab", tabs, tab, lambda other: Change(Statistics(other)))
    if tab == "dice":
        note, body = body.bottom(44, 2)
        title, bars = statistics.dice(view)
        column_chart(scene, chart_panel(scene, body, title), bars)
        scene.text(note, statistics.all_games(view), 18, align="centre")
        return
    charts = statistics.charts(view, tab)
    for rect, (title, bars) in zip(body.columns(len(charts)), charts, strict=True):
        row_chart(scene, chart_panel(scene, rect, title), bars)
