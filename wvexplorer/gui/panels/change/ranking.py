"""The tab that ranks words by how differently two periods or groups use them."""

from dataclasses import dataclass

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QMenu, QStackedWidget, QWidget

from wvexplorer.analysis.change.ranking import Change, ChangeOptions, change, measure_groups, measuring_key, rank_groups
from wvexplorer.analysis.change.sizes import Sizes, group_sizes, two_groups
from wvexplorer.base.call import Call
from wvexplorer.base.table import Result, Table
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.groups import GroupOptions
from wvexplorer.figures.results.change import draw_ranking, draw_sizes
from wvexplorer.gui.jobs import Job
from wvexplorer.gui.panel import Panel
from wvexplorer.gui.panels.change.lines import SideBySide
from wvexplorer.gui.panels.change.split import Split
from wvexplorer.gui.panels.change.work import start_work
from wvexplorer.gui.widgets.basic import button, split
from wvexplorer.gui.widgets.controls import Choice
from wvexplorer.gui.widgets.table_view import TableView
from wvexplorer.project.project import Project

_PREFIX = "change/"
_MOST_KEPT = 30  # comparisons in a project
_VIEWS = {"lines": "With their lines", "numbers": "With all numbers", "chart": "As a chart"}


@dataclass(frozen=True, eq=False, kw_only=True)
class _View(Result):
    """The ranking if the project has it, and until then the sizes."""

    corpus: Corpus
    pair: GroupOptions
    options: ChangeOptions
    sizes: Sizes
    ranking: Change | None


def _view(project: Project, corpus: Corpus, groups: GroupOptions, options: ChangeOptions) -> _View:
    pair = two_groups(corpus, groups)
    arrays = project.get_arrays(_PREFIX + measuring_key(corpus, pair, options))
    sizes, ranking = group_sizes(corpus, pair), rank_groups(corpus, pair, options, arrays) if arrays else None
    shown = {name: getattr(ranking or sizes, name) for name in ("title", "table", "summary", "notes")}
    return _View(**shown, corpus=corpus, pair=pair, options=options, sizes=sizes, ranking=ranking)


class RankingPanel(Panel):
    heading = "Which words differ?"

    def build(self) -> QWidget:
        self.split = Split(self)
        self._labels: dict[str, str] = {}
        self._labelled: tuple[Corpus, GroupOptions] | None = None
        self.sides = [
            self.add_control(name, text, Choice(lambda: self._labels), "The two periods or groups to compare.")
            for name, text in (("first", "Compare"), ("second", "with"))
        ]
        self.view = self.add_control("view", "", Choice(_VIEWS), "How to show the ranked words.")
        self.view.setAccessibleName("Show")
        self.view.changed.connect(self._show_view)
        self.view.hide()
        self.options = self.add_options(ChangeOptions)
        self.run_button = button("Rank the words", self._start_or_stop, "primary", "Train on both, and on a control.")
        self.header.insertWidget(1, self.run_button)
        self.run_button.hide()
        self._job: Job | None = None

        self.table, self.lines = self.new_table(), SideBySide(self, stacked=True)
        self.table.chosen.connect(self._show_lines)
        self.table.opened.connect(self._follow)
        self.table.extend_menu = self._extend_menu
        self.sizes, self.plot = self.new_table(), self.new_plot(words=False)
        self.chart = self.new_plot()
        self.chart.canvas.bare = True
        self._pages = QStackedWidget()
        self._pages.addWidget(split((self.sizes, 1), (self.plot, 1)))
        self._pages.addWidget(split((self.table, 5), (self.lines, 7)))
        self._pages.addWidget(self.chart)
        return self._pages

    def question(self) -> Call:
        self._show_button(False)
        corpus = self.corpus
        groups = self.split.options(corpus)
        if self._labelled != (corpus, groups.replace(equal_size=False)):
            self._labelled, self._labels = (corpus, groups.replace(equal_size=False)), {}
            for side in self.sides:
                side.reload()
        named = tuple(side.value for side in self.sides) if self._labels else ()
        call = Call(_view, self.session.project, corpus, groups.replace(groups=named), self.options.options())
        self._show_button(call.same_as(self.asked) and self.result is not None and self.result.ranking is None)
        return call

    def reproducing(self) -> Call:
        view = self.result
        return (
            Call(change, view.corpus, view.pair, view.options)
            if view.ranking
            else Call(group_sizes, view.corpus, view.pair)
        )

    def show_result(self, view: _View) -> None:
        if not self._labels:
            self._offer_groups(view)
        self._show_button(view.ranking is None)
        self._show_view()

    def _show_view(self) -> None:
        view, shown = self.result, self.view.value
        if view is None:
            return
        self.view.setVisible(view.ranking is not None)
        self._pages.setCurrentIndex(0 if view.ranking is None else 2 if shown == "chart" else 1)
        if view.ranking is None:
            self.sizes.show_table(view.table, view.title)
            self.plot.show_figure(draw_sizes(view.sizes))
        elif shown == "chart":
            self.chart.show_figure(draw_ranking(view.ranking))
        else:
            few = ("word", "score", "significant", view.ranking.measure)
            columns = [each for each in view.table.columns if not each.name.startswith("near_")]
            self.lines.setVisible(shown == "lines")
            self.table.show_table(
                Table(*(each for each in columns if shown != "lines" or each.name in few)), view.title
            )
            self.table.select_row(0)

    def visible_tables(self) -> list[TableView]:
        """None for a ranking, so that files and the report get all its columns."""
        return [] if self.result.ranking else super().visible_tables()

    def _offer_groups(self, view: _View) -> None:
        """A choice that was saved comes back if it fits this split."""
        self._labels = {label: label for label in view.sizes.table["group"]}
        saved = self.session.recall(f"page/{self.key}", {})
        wanted = [saved.get("first"), saved.get("second")]
        for side, label in zip(
            self.sides, wanted if len(self._labels.keys() & wanted) == 2 else view.pair.groups, strict=True
        ):
            with QSignalBlocker(side):
                side.reload()
            side.value = label
        self.refresh()

    def _show_button(self, wanted: bool) -> None:
        running = self._job in self.session.jobs.active
        self.run_button.setText("Stop ranking" if running else "Rank the words")
        self.run_button.setVisible(wanted or running)

    def _start_or_stop(self) -> None:
        if self._job is not None and self._job in self.session.jobs.active:
            self._job.cancel()
            return
        if self.result is None:
            return
        project, view = self.session.project, self.result

        def work(job: Job) -> None:
            arrays = measure_groups(view.corpus, view.pair, view.options, job)
            project.put_arrays(_PREFIX + measuring_key(view.corpus, view.pair, view.options), arrays)
            for old in project.kept_keys(_PREFIX)[:-_MOST_KEPT]:
                project.drop(old)

        title = f"Comparing {view.pair.groups[0]} with {view.pair.groups[1]}"
        self._job = start_work(self, title, work)
        self._show_button(True)

    def _show_lines(self, row: int, _: int = 0) -> None:
        view = self.result
        if view is not None and view.ranking is not None and self.view.value == "lines":
            cells = {each.name: each.text(row) for each in view.table.columns}
            near = dict(zip(view.pair.groups, (cells["near_first"], cells["near_second"]), strict=True))
            self.lines.show_word(view.corpus, view.pair, cells["word"], near)

    def _follow(self, row: int, _: int = 0) -> None:
        self.session.set_word(self.result.table.columns[0].text(row))
        self.session.go("word_change", **self.split.values)

    def _extend_menu(self, menu: QMenu, rows: list[int]) -> None:
        if rows:
            menu.addAction("Follow it through all groups", lambda: self._follow(rows[0]))
