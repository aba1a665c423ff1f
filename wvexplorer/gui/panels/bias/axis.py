"""Words on an axis between two lists."""

from PySide6.QtWidgets import QWidget

from wvexplorer.analysis.bias.axis import AxisOptions, AxisResult, bias_axis
from wvexplorer.base.call import Call
from wvexplorer.figures.results.bias import AXIS_VIEWS, draw_axis
from wvexplorer.figures.specs import Figure
from wvexplorer.gui.panels.bias.lists import ROLES, Lists, ListsPanel, gender_preset, show_control, weat_presets
from wvexplorer.gui.panels.tag_choice import TagChoice
from wvexplorer.gui.widgets.controls import Choice


class AxisPanel(ListsPanel):
    heading = "Words on an axis"

    def build(self) -> QWidget:
        roles = {role: ROLES[role] for role in ("a", "b", "words")}
        self.lists = Lists(self, gender_preset() | weat_presets(), roles, 3)
        self.lists.boxes["words"].setPlaceholderText("those that lean furthest")
        self.view = self.add_view("view", "Plot", Choice(AXIS_VIEWS), "How to draw the words.")
        self.tag = TagChoice(self)
        self.options = self.add_options(AxisOptions, skip=("tag",))
        self.lists.finish_bar()
        return self.table_and_plot((1, 1))

    def update_controls(self) -> None:
        super().update_controls()
        self.tag.follow(None if self.lists.words("words") else self.session.model)
        for control in self.options.controls.values():
            show_control(control, not self.lists.words("words"))

    def question(self) -> Call:
        words = self.lists.words("words")
        model, (a, b) = self.model, self.lists.required("a", "b")
        runs, options = self.runs(), self.options.options(tag=self.tag.value)
        return Call(bias_axis, model, a, b, words, runs, options, **self.lists.naming("a", "b"))

    def draw(self, result: AxisResult) -> Figure:
        return draw_axis(result, self.view.value)
