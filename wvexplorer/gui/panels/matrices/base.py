"""What the tabs of the Matrices page share: example words, grouping by metadata, and the way to the lines."""

from typing import Any, TypeVar

from wvexplorer.analysis.starting_words import starting_words
from wvexplorer.base.options import Options
from wvexplorer.gui.panel import Panel
from wvexplorer.gui.widgets.controls import Check
from wvexplorer.gui.widgets.form import Form
from wvexplorer.gui.widgets.word_box import WordBox

T = TypeVar("T", bound=Options)


class CountsPanel(Panel):
    def add_grouped_options(self, kind: type[T], skip: tuple[str, ...] = ()) -> Form[T]:
        """Options whose documents may be grouped by the split. Read them with `grouped_options`."""
        self.options: Form[Any] = self.add_options(kind, skip=("by", "period", "periods", "breaks", *skip))
        help = "Count the documents of each period or group as one. The split is chosen in the top bar."
        self.by = self.add_control("by", "", Check("Group by the split"), help)
        self.put_more_last()
        self._documents_were: object = None  # what the documents last asked about in this project were
        self.session.project_changed.connect(self._begin_project)
        return self.options

    def put_more_last(self) -> None:
        self.bar.removeWidget(self.options.more)
        self.bar.addWidget(self.options.more)

    def forget_documents(self) -> None:
        """Empty the controls that name documents."""

    def offer_groups(self, applies: bool = True) -> None:
        """Names of documents do not carry over to other texts or groups, though they do come back with a project."""
        self.by.setVisible(applies and bool(self.session.corpus and self.session.corpus.metadata))
        before, self._documents_were = self._documents_were, (self.corpus.hash, applies and self._grouping())
        if before not in (None, self._documents_were):
            self.forget_documents()

    def _begin_project(self) -> None:
        self._documents_were = None

    def _grouping(self) -> dict[str, Any]:
        if not self.by.value or not (split := self.session.split.options(self.corpus)):
            return {"by": None}
        return {"by": split.by, "period": split.period_length, "periods": split.periods, "breaks": split.breaks}

    def grouped_options(self, applies: bool = True, **others: Any) -> Any:
        return self.options.options(**(self._grouping() if applies else {}), **others)

    def show_examples(self, *boxes: WordBox, current: bool = True) -> None:
        """An empty box stands for the word that it shows faintly: the first for the current word, if it is there."""
        corpus, typed = self.corpus, [box.value for box in boxes]
        first = [self.session.word] if current and corpus.find(self.session.word) is not None else []
        examples = [*first, *starting_words(corpus.words, corpus.frequencies, len(boxes) + 1)]
        unused = [word for word in dict.fromkeys(examples) if word not in typed] + examples * len(boxes)
        for box, word in zip(boxes, unused, strict=False):
            box.setPlaceholderText(word)

    @staticmethod
    def typed_or_example(*boxes: WordBox) -> list[str]:
        return [box.value or box.placeholderText() for box in boxes]

    def read(self, request: dict[str, Any]) -> None:
        self.session.go("concordance", **request)
