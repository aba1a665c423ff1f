"""The axis or the association test in each period, beside outside figures."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from wvexplorer.analysis.bias.covariates import figure_columns
from wvexplorer.analysis.bias.over_time import bias_by_period, bias_in_models, weat_by_period, weat_in_models
from wvexplorer.analysis.bias.period_study import OverTimeOptions, OverTimeResult, trained_groups
from wvexplorer.base.call import Call
from wvexplorer.base.errors import UserError
from wvexplorer.corpus.groups import GroupOptions
from wvexplorer.figures.results.bias import draw_agreement, draw_trend
from wvexplorer.gui.panels.bias.file_choice import FileChoice
from wvexplorer.gui.panels.bias.lists import ROLES, Lists, ListsPanel, gender_preset, tabbed, weat_presets
from wvexplorer.gui.panels.periods import ngram_models, with_period_models
from wvexplorer.gui.split import SHARED
from wvexplorer.gui.widgets.basic import split
from wvexplorer.gui.widgets.controls import Choice

_MEASURES = {"axis": "Words on an axis", "weat": "Association test"}


def _figure_columns(path: Path, by: str) -> list[str]:
    try:
        return figure_columns(path, by)
    except (UserError, OSError):  # the question itself will say what is wrong with the file
        return []


class OverTimePanel(ListsPanel):
    heading = "Bias by period"

    def build(self) -> QWidget:
        self._columns: list[str] = []
        roles = {role: ROLES[role] for role in ("x", "y", "a", "b", "words")}
        roles["words"] = ("Words", "The words to follow. Leave it empty for those of the outside figures.")
        self.lists = Lists(self, gender_preset() | weat_presets(), roles, 2)
        self.lists.boxes["words"].setPlaceholderText("those of the outside figures")
        self.measure = self.add_control("measure", "", Choice(_MEASURES), "What to measure in each period.")
        help = "A table of figures by word, by year or by both, such as each occupation's share of women."
        self.figures = self.add_control("figures", "", FileChoice(self, "Outside figures…"), help)
        self.column = self.add_control(
            "column",
            "",
            Choice(lambda: {"": "Choose a column", **{name: name for name in self._columns}}),
            "Which column of the figures to use.",
        )
        self.options = self.add_options(OverTimeOptions, skip=("column",))
        self.groups = self.add_options(GroupOptions, skip=SHARED, name="groups")
        self.lists.finish_bar()
        self.periods, self.words = self.new_table(), self.new_table()
        self.trend, self.agreement = self.new_plot(words=False), self.new_plot(words=False)
        self.words.opened.connect(lambda row, _: self._read_lines(row))
        self.agreement.canvas.clicked.connect(self._point_clicked)
        self.table_views = tabbed({"Periods": self.periods, "Words": self.words})
        self.plot_views = tabbed({"Trend": self.trend, "Against the figures": self.agreement})
        return split((self.table_views, 1), (self.plot_views, 1))

    def update_controls(self) -> None:
        super().update_controls()
        self.lists.show(*(("x", "y", "a", "b") if self.measure.value == "weat" else ("a", "b", "words")))
        path, by = self.figures.path, self.session.split.column(self.session.corpus) or ""
        if (columns := self.load(_figure_columns, path, by) if path else []) != self._columns:
            self._columns = columns
            self.column.reload()
        self.column.setVisible(len(columns) > 1)

    def question(self) -> Call:
        models, path, is_test = ngram_models(self), self.figures.path, self.measure.value == "weat"
        source = () if models else (self.corpus, self.split.replace(**self.groups.options().changed()))
        options = self.options.options(column=self.column.value or "")
        if is_test:
            lists, naming = self.lists.required(*"xyab"), self.lists.naming(*"xyab")
        else:
            a, b, *_ = self.lists.required("a", "b", *(() if path else ("words",)))
            lists, naming = [a, b, self.lists.words("words")], self.lists.naming("a", "b")
        if not source:
            return Call(weat_in_models if is_test else bias_in_models, models, *lists, path, options, **naming)
        corpus, groups = source
        call = Call(weat_by_period if is_test else bias_by_period, corpus, *lists, path, groups, options, **naming)
        return with_period_models(call, corpus, self.load(trained_groups, corpus, groups, options))

    def show_result(self, result: OverTimeResult) -> None:
        self.figures.keep()
        self.periods.show_table(result.table, result.title)
        self.table_views.setTabText(0, "Periods" if result.ordered else "Groups")
        self.table_views.setTabVisible(1, result.words is not None)
        if result.words is not None:
            self.words.show_table(result.words, "words by period")
        self.trend.show_figure(draw_trend(result))
        self.plot_views.setTabVisible(1, bool(result.figure_name))
        for views in (self.table_views, self.plot_views):
            views.tabBar().setVisible(views.isTabVisible(1))
        self.agreement.show_figure(draw_agreement(result) if result.figure_name else None)
        found = result.figure_name and not self.column.value
        self.column.setItemText(0, f"Automatic: {result.figure_name}" if found else "Automatic")

    def _point_clicked(self, index: int | None) -> None:
        if index is not None and self.result.words is not None and "figure" in self.result.words.names:
            self.session.set_word(self.result.words.columns[0].values[index])

    def _read_lines(self, row: int) -> None:
        word, period = (each.values[row] for each in self.result.words.columns[:2])
        if period in self.result.documents:
            self.session.go("concordance", query=word, documents=self.result.documents[period].tolist())
