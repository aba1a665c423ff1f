"""Words on an axis between two lists."""

from PySide6.QtWidgets import QWidget

from wvexplorer.analysis.bias.axis import AxisOptions, AxisResult, bias_axis
from wvexplorer.base.call import Call
from wvexplorer.figures.results.bias import draw_axis
from wvexplorer.figures.specs import Figure
from wvexplorer.gui.panel import Panel
from wvexplorer.gui.panels.bias.lists import ROLES, Lists, gender_preset, weat_presets
from wvexplorer.gui.resampling import finished_runs
from wvexplorer.gui.widgets.controls import Check


class AxisPanel(Panel):
    heading = "Words on an axis"

    def build(self) -> QWidget:
        roles = {role: ROLES[role] for role in ("a", "b", "words")}
        self.lists = Lists(self, gender_preset() | weat_presets(), roles, 3)
        self.lists.boxes["words"].setPlaceholderText("those that lean furthest")
        self.whole = self.add_control("whole", "", Check("Plot every word"), "Not just both ends of a long list.")
        self.whole.changed.connect(lambda: self.result and self.show_result(self.result))
        self.options = self.add_options(AxisOptions)
        self.lists.finish_bar()
        return self.table_and_plot((1, 1))

    def question(self) -> Call:
        self.lists.update()
        words = self.lists.words("words")
        self.whole.setVisible(bool(words))
        for control in self.options.controls.values():
            control.parentWidget().setVisible(not words)
        model, (a, b) = self.model, self.lists.required("a", "b")
        runs, options = finished_runs(self.session), self.options.options()
        return Call(bias_axis, model, a, b, words, runs, options, **self.lists.naming("a", "b"))

    def draw(self, result: AxisResult) -> Figure:
        return draw_axis(result, self.whole.value or not self.lists.words("words"))
