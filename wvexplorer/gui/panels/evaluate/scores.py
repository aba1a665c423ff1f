"""All models against all sets."""

from PySide6.QtWidgets import QWidget

from wvexplorer.analysis.evaluation.comparison import evaluate
from wvexplorer.analysis.evaluation.scores import EvaluateOptions
from wvexplorer.analysis.evaluation.sets import INCLUDED
from wvexplorer.base.call import Call
from wvexplorer.gui.panel import Needs
from wvexplorer.gui.panels.evaluate.base import ScoringPanel
from wvexplorer.gui.widgets.ticks import Ticks


class ScoresPanel(ScoringPanel):
    heading = "Evaluate"

    def build(self) -> QWidget:
        self.add_models()
        ticks = Ticks("sets", lambda: list(self.library.sets))
        self.set_ticks = self.add_control("sets_left_out", "", ticks, "Which sets to test on.")
        self.options = self.add_options(
            EvaluateOptions, skip=("shared", "label", "group", "folds", "most_texts", "seed")
        )
        return self.scores_and_details()

    def update_controls(self) -> None:
        super().update_controls()
        self.set_ticks.show_count()

    def question(self) -> Call:
        (model, *others), names = self.chosen_models(), self.set_ticks.ticked()
        if not names:
            raise Needs("No set is ticked.", {"Use all sets": lambda: self.set_ticks.tick(self.set_ticks.value)})
        sets = () if names == list(INCLUDED) else tuple(self.library.sets[name] for name in names)
        return Call(evaluate, model, (), self.options.options(shared=self.shared.value), tuple(others), sets=sets)

    def added(self, names: list[str]) -> None:
        super().added(names)
        self.set_ticks.tick(names)
