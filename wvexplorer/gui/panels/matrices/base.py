"""What the tabs of the Matrices page share: example words, grouping by metadata, and the way to the lines."""

from typing import Any, TypeVar

from wvexplorer.analysis.starting_words import starting_words
from wvexplorer.base.options import Options
from wvexplorer.gui.panel import Panel
from wvexplorer.gui.widgets.controls import Choice
from wvexplorer.gui.widgets.form import Form
from wvexplorer.gui.widgets.word_box import WordBox

T = TypeVar("T", bound=Options)


class CountsPanel(Panel):
    def add_grouped_options(self, kind: type[T], skip: tuple[str, ...] = ()) -> Form[T]:
        """Options whose `by` is picked from the columns of the metadata. Read them with `grouped_options`."""
        self.options: Form[Any] = self.add_options(kind, skip=("by", "period", *skip))
        columns = Choice(self._columns, self.session.data_changed)
        self.by = self.add_control("by", "Group by", columns, "Count the documents of each group as one.")
        periods: dict[int | None, str] = {None: "A few periods"}
        periods |= {n: f"Every {n}" if n > 1 else "Each one" for n in (1, 2, 5, 10, 20, 25, 50, 100)}
        self.period = self.add_control("period", "", Choice(periods), "How many years make one group.")
        self.put_more_last()
        self._offer_groups(False)
        self._texts = ""  # the hash of those last asked about in this project
        self.session.project_changed.connect(self._begin_project)
        return self.options

    def put_more_last(self) -> None:
        self.bar.removeWidget(self.options.more)
        self.bar.addWidget(self.options.more)

    def forget_documents(self) -> None:
        """Empty the controls that name documents."""

    def notice_other_texts(self) -> None:
        """Names of documents do not carry over to another corpus, though they do come back with a project."""
        texts, self._texts = self._texts, self.corpus.hash
        if texts and texts != self._texts:
            self.forget_documents()

    def _begin_project(self) -> None:
        self._texts = ""

    def _columns(self) -> dict[str | None, str]:
        metadata = self.session.corpus.metadata if self.session.corpus else {}
        return {None: "Nothing", **{name: name for name in metadata}}

    def _offer_groups(self, offered: bool) -> bool:
        """Returns whether the groups are periods."""
        values = self.corpus.metadata.get(self.by.value, ()) if offered else ()
        ordered = isinstance(next((each for each in values if each is not None), None), int | float)
        (self.by.parentWidget() or self.by).setVisible(offered)
        self.period.setVisible(ordered)
        return ordered

    def grouped_options(self, applies: bool = True, **others: Any) -> Any:
        offered = applies and bool(self.corpus.metadata)
        period = self.period.value if self._offer_groups(offered) else None
        return self.options.options(by=self.by.value if offered else None, period=period, **others)

    def typed_or_example(self, *boxes: WordBox, current: bool = True) -> list[str]:
        """An empty box stands for the word that it shows faintly: the first for the current word, if it is there."""
        corpus, typed = self.corpus, [box.value for box in boxes]
        first = [self.session.word] if current and corpus.find(self.session.word) is not None else []
        examples = [*first, *starting_words(corpus.words, corpus.frequencies, len(boxes) + 1)]
        unused = [word for word in dict.fromkeys(examples) if word not in typed] + examples * len(boxes)
        for box, word in zip(boxes, unused, strict=False):
            box.setPlaceholderText(word)
        return [box.value or box.placeholderText() for box in boxes]

    def read(self, request: dict[str, Any]) -> None:
        self.session.go("concordance", **request)
