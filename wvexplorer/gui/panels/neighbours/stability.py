"""The Stability tab: do the current word's neighbours survive resampling the texts?"""

from contextlib import suppress
from typing import Any

from PySide6.QtWidgets import QWidget

from wvexplorer.analysis.stability.bootstrap import Runs, training_texts
from wvexplorer.analysis.stability.stability import Stability, StabilityOptions, neighbour_stability
from wvexplorer.base.call import Call
from wvexplorer.base.errors import UserError
from wvexplorer.base.table import Table
from wvexplorer.base.wording import counted
from wvexplorer.figures.results.stability import draw_stability
from wvexplorer.gui.panel import Needs, Panel
from wvexplorer.gui.panels.neighbours.parts import read_lines
from wvexplorer.gui.resampling import finished_runs, runs_under_way, start_runs
from wvexplorer.gui.widgets.basic import button, split


class StabilityPanel(Panel):
    heading = "Stability"

    def build(self) -> QWidget:
        self.add_word()
        self.options = self.add_options(StabilityOptions)
        self.run_button = button("", self._start_or_stop, "primary", "Finished runs are kept, and serve every word.")
        self.bar.addWidget(self.run_button)
        self.run_button.hide()
        self._first: tuple[Runs, Runs] | None = None
        table = self.new_table()
        table.opened.connect(self._read)
        self.session.jobs.changed.connect(self._follow_job)
        self._job: object = None
        return split((table, 2), (self.new_plot(), 1))

    def receive(self, **request: Any) -> None:
        start = request.pop("start", False)
        super().receive(**request)
        if start:
            self._start()

    def question(self) -> Call:
        self.run_button.hide()
        model, options = self.model, self.options.options()
        try:
            training_texts(model)
        except UserError as problem:
            raise Needs(str(problem), self._offers({"Train a model": "train"})) from None
        runs, running = finished_runs(self.session), runs_under_way(self.session)
        if not isinstance(runs, Runs):
            if running:
                raise Needs("The first run is under way. The table fills in as runs finish.", {"Stop": running.cancel})
            raise Needs(
                "Would other texts of the same kind give the same neighbours? To find out, the model is trained "
                f"{options.runs} more times on resampled texts, each taking about as long as the first. "
                "You can go on working meanwhile, and the runs then serve every word.",
                {f"Retrain {options.runs} times": self._start},
            )
        left = options.runs - len(runs)
        self.run_button.setText("Stop here" if running else f"Add {counted(left, 'run')}")
        self.run_button.setVisible(bool(running) or left > 0)
        return Call(
            neighbour_stability, model, self.session.word, self._at_most(runs, options.runs), options.n, options.pure
        )

    def show_result(self, result: Stability) -> None:
        """Without the median, there is room for the figure."""
        columns = (each for each in result.table.columns if each.name != "median")
        self.tables[0].show_table(Table(*columns), result.title)
        self.plots[0].show_figure(draw_stability(result))

    def _at_most(self, runs: Runs, count: int) -> Runs:
        if len(runs) <= count:
            self._first = None
            return runs
        if self._first is None or self._first[0] is not runs or len(self._first[1]) != count:
            self._first = runs, Runs(runs.model, count, runs.vectors)
        return self._first[1]

    def _follow_job(self) -> None:
        if (job := runs_under_way(self.session)) is not self._job:
            self._job = job
            self.refresh()

    def _start(self) -> None:
        with suppress(UserError):  # `question` says what is wrong
            start_runs(self.session, self.options.options().runs)
        self.refresh()

    def _start_or_stop(self) -> None:
        if job := runs_under_way(self.session):
            job.cancel()
        else:
            self._start()

    def _read(self, row: int, _: int) -> None:
        read_lines(self.session, self.result.table["word"][row])
