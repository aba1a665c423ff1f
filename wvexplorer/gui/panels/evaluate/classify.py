"""Whether the vectors help to predict something about a text."""

from PySide6.QtWidgets import QWidget

from wvexplorer.analysis.evaluation.comparison import Classification, Evaluation, classify, classify_set
from wvexplorer.analysis.evaluation.folds import NO_GROUP
from wvexplorer.analysis.evaluation.kinds import LabelledTexts
from wvexplorer.analysis.evaluation.scores import ClassifyOptions
from wvexplorer.base.call import Call
from wvexplorer.base.options import describe
from wvexplorer.gui.panel import Needs
from wvexplorer.gui.panels.evaluate.base import ScoringPanel
from wvexplorer.gui.widgets.controls import Choice


class ClassifyPanel(ScoringPanel):
    heading = "Classification"
    columns = ("model", "score", "low", "high", "coverage", "items", "verdict")

    def build(self) -> QWidget:
        self.add_models()
        self._offered: tuple[object, ...] = ()
        helps = {each.name: each.help for each in describe(ClassifyOptions)}
        self.source = self.add_control("source", "Texts", Choice(self._sources), "The corpus, or a labelled table.")
        self.label = self.add_control("label", "Predict", Choice(self._columns), helps["label"])
        self.group = self.add_control(
            "group",
            "Keep together",
            Choice(lambda: {**self._columns(), NO_GROUP: "Nothing"}),
            "Texts with the same value here are never on both sides of a test.",
        )
        self.options = self.add_options(ClassifyOptions, skip=("shared", "label", "group"))
        body = self.scores_and_details()
        self.items.opened.connect(self._read)
        return body

    def _sources(self) -> dict[str, str]:
        """The empty name stands for the current corpus."""
        corpus = {} if self.session.corpus is None else {"": self.session.corpus.name}
        return corpus | {name: name for name, each in self.library.sets.items() if isinstance(each, LabelledTexts)}

    def _columns(self) -> dict[str | None, str]:
        kept, corpus = self.library.sets.get(self.source.value), self.session.corpus
        names = kept.columns if isinstance(kept, LabelledTexts) else corpus.metadata if corpus else ()
        return {None: "Automatic", **{name: name for name in names}}

    def update_controls(self) -> None:
        super().update_controls()
        if (offered := (self._sources(), self._columns(), self.source.value)) != self._offered:
            for choice in (self.source, self.label, self.group):
                choice.reload()
            self._offered = (offered[0], self._columns(), self.source.value)

    def question(self) -> Call:
        model, *others = self.chosen_models()
        if self.source.value is None or len(self._columns()) == 1:
            offers = {"Add a labelled table…": self.add_files, **self.offers({"Open texts…": "open_texts"})}
            raise Needs("This test needs labels: texts with metadata, or a table with a label for each text.", offers)
        options = self.options.options(shared=self.shared.value, label=self.label.value, group=self.group.value)
        if self.source.value:
            return Call(classify_set, model, self.library.sets[self.source.value], options, tuple(others))
        return Call(classify, model, self.corpus, options, tuple(others))

    def show_result(self, result: Evaluation) -> None:
        assert isinstance(result, Classification)
        super().show_result(result)
        for choice, column in ((self.label, result.label), (self.group, result.group or "nothing")):
            choice.setItemText(0, "Automatic" if choice.value else f"Automatic: {column}")

    def show_failure(self, error: Exception) -> None:
        for choice in (self.label, self.group):
            choice.setItemText(0, "Automatic")
        super().show_failure(error)

    def added(self, names: list[str]) -> None:
        self.receive(source=names[0], label=None, group=None)

    def _read(self, row: int, _: int) -> None:
        if self.details is not None and not self.source.value and self.view.value == "items":
            self.session.go("concordance", documents=[int(self.details.items[row])])
