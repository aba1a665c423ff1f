"""The Stability tab: do the current word's neighbours survive resampling the texts?"""

from PySide6.QtWidgets import QWidget

from wvexplorer.analysis.stability.bootstrap import cached_runs, resampled_runs, training_texts
from wvexplorer.analysis.stability.stability import Stability, StabilityOptions, neighbour_stability
from wvexplorer.base.call import Call
from wvexplorer.base.errors import UserError
from wvexplorer.base.table import Table
from wvexplorer.base.wording import counted
from wvexplorer.figures.results.stability import draw_stability
from wvexplorer.gui.costly import Costly
from wvexplorer.gui.panel import Needs, Panel
from wvexplorer.gui.panels.neighbours.parts import read_lines
from wvexplorer.gui.widgets.basic import split


class StabilityPanel(Panel):
    heading = "Stability"

    def build(self) -> QWidget:
        self.add_word()
        self.options = self.add_options(StabilityOptions)
        table = self.new_table()
        table.opened.connect(self._read)
        return split((table, 2), (self.new_plot(), 1))

    def question(self) -> Call:
        model, options = self.model, self.options.options()
        try:
            training_texts(model)
        except UserError as problem:
            raise Needs(str(problem), self.offers({"Train a model": "train"})) from None
        cache, word = self.session.project.cache, self.session.word
        made = min(len(cached_runs(model, cache)), options.runs)

        def from_runs(runs: int) -> Call:
            return Call(neighbour_stability, model, word, cached_runs(model, cache, runs), options.n, options.pure)

        return Costly(
            from_runs(options.runs),
            needs=Call(resampled_runs, model, options.runs),
            title=f"Resampling “{model.name}”",
            start=f"Add {counted(options.runs - made, 'run')}" if made else f"Retrain {options.runs} times",
            about="Would other texts of the same kind give the same neighbours? To find out, the model is trained "
            f"{options.runs} more times on resampled texts, each taking about as long as the first. "
            "You can go on working meanwhile, and the runs then serve every word.",
            meanwhile=from_runs(made) if made else None,
        )

    def show_result(self, result: Stability) -> None:
        """Without the median, and the share again in words, there is room for the figure."""
        columns = (each for each in result.table.columns if each.name not in ("median", "recurs"))
        self.tables[0].show_table(Table(*columns), result.title)
        self.plots[0].show_figure(draw_stability(result))

    def _read(self, row: int, _: int) -> None:
        read_lines(self.session, self.result.table["word"][row])
