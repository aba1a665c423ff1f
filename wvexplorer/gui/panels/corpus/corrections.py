"""The dialogs that correct a corpus. Each asks, and then hands its correction on as a step that can be undone."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from wvexplorer.analysis.texts.contents import list_documents
from wvexplorer.base.errors import explain
from wvexplorer.base.table import Table
from wvexplorer.base.wording import counted, listed
from wvexplorer.corpus import corrections, editing
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.filters import facets
from wvexplorer.gui.correcting import Correct, Correction
from wvexplorer.gui.jobs import Job, Latest
from wvexplorer.gui.session import Session
from wvexplorer.gui.widgets import dialogs
from wvexplorer.gui.widgets.basic import STRETCH, column, framed, label, row
from wvexplorer.gui.widgets.controls import Check, Choice, Text, WholeNumber
from wvexplorer.gui.widgets.form import labelled
from wvexplorer.gui.widgets.tables.table_view import TableView

_PREVIEW_TOKENS, _PREVIEW_DOCUMENTS = 5_000_000, 5000
_LABELS = 2000  # that the dialog for merging lists


class Corrections:
    """For one corpus, as it is in view. `selected` are the documents that the user has marked."""

    def __init__(self, parent: QWidget, session: Session, corpus: Corpus, selected: Sequence[int] = ()) -> None:
        self.parent, self.session, self.corpus, self.selected = parent, session, corpus, sorted(selected)

    def apply(self, text: str, function: Callable[..., Corpus], *arguments: Any) -> None:
        Correction(self.session, self.corpus, text, lambda corpus, _: function(corpus, *arguments)).start()

    # Metadata

    def add_column(self) -> None:
        if name := dialogs.ask_text(self.parent, "Add a column", "The name of the new column, such as author or year"):
            self.apply(f"add the column “{name}”", corrections.add_column, name)

    def rename_column(self, name: str) -> None:
        if (new_name := dialogs.ask_text(self.parent, "Rename the column", "New name", name)) not in (None, name):
            self.apply(f"rename the column “{name}”", corrections.rename_column, name, new_name)

    def remove_column(self, name: str) -> None:
        self.apply(f"delete the column “{name}”", corrections.remove_column, name)

    def merge_labels(self, name: str) -> None:
        values = self.corpus.metadata[name]
        self.session.jobs.start(
            self.parent, lambda _: facets({name: values})[0].counts, done=partial(self._merge, name)
        )

    def _merge(self, name: str, counts: dict[Any, int]) -> None:
        marked = {self.corpus.metadata[name][document] for document in self.selected}
        labels = [each for each in counts if each is not None]
        labels = sorted(labels, key=lambda each: each not in marked) if len(labels) > _LABELS else labels
        choices, into = QListWidget(), Text()
        for each in labels[:_LABELS]:
            item = QListWidgetItem(f"{str(each)[:200]}  ({counts[each]:,})", choices)
            item.setCheckState(Qt.CheckState.Checked if each in marked else Qt.CheckState.Unchecked)

        def ticked() -> list[Any]:
            return [labels[i] for i in range(choices.count()) if choices.item(i).checkState() == Qt.CheckState.Checked]

        def suggest() -> None:
            into.setPlaceholderText(str(max(ticked(), key=counts.__getitem__, default="")))

        choices.itemChanged.connect(suggest)
        suggest()
        prompt = label(f"Tick the labels of “{name}” that mean the same.", wrap=True)
        body = framed(column(prompt, (choices, 1), labelled("Call them all", into)))
        if dialogs.confirm(self.parent, "Merge labels", body, "Merge") and ticked():
            merged = into.value or into.placeholderText()
            self.apply(f"merge labels into “{merged}”", corrections.merge_labels, name, ticked(), merged)

    def attach_table(self) -> None:
        if path := dialogs.file_to_open(self.parent, "Choose a table with a row for each file"):
            about = f"The columns of “{path.name}” are added. Where it has a value, that replaces the present one."
            self._previewed("Attach a table", about, {}, lambda: _attaching(path), whole=True)

    def columns_from_names(self) -> None:
        pattern = Text(corrections.suggested_pattern(self.corpus), width=360, live=True)
        about = "Name each part between braces: {author}-{title} reads austen-emma.txt. Skip a part with {}."

        def correct() -> Correct:
            typed = pattern.value
            return lambda corpus, job: corrections.columns_from_names(corpus, typed, progress=job)

        self._previewed("Take columns from file names", about, {"Pattern": pattern}, correct, whole=True)

    # Texts

    def remove_documents(self) -> None:
        name, chosen = self.corpus.name, self.selected
        what = listed([self.corpus.document_name(chosen[0])]) if len(chosen) == 1 else counted(len(chosen), "document")
        question = f"Remove {what} from “{name}”? Other corpora of the project keep theirs, and your own files stay."
        if dialogs.choose(self.parent, question, ["Remove"]):
            self.apply(f"remove {what}", editing.remove_documents, chosen)

    def cut(self) -> None:
        ways = Choice({"headings": "At chapter headings", "passages": "Into passages"})
        beginnings = Text(hint="Found automatically", width=200, live=True)
        words, only = WholeNumber(2000, 10, 1_000_000), Check(f"Only the {len(self.selected):,} selected")
        controls: dict[str, Any] = {"Cut": ways, "Headings begin with": beginnings, "Words in each": words}
        controls |= {"": only} if self.selected else {}

        def correct() -> Correct:
            at_headings = ways.value == "headings"
            for control, shown in ((beginnings, at_headings), (words, not at_headings)):
                if (holder := control.parentWidget()) is not None:
                    holder.setVisible(shown)
            function: Any = editing.cut_at_headings if at_headings else editing.cut_into_passages
            how = beginnings.value.split(",") if at_headings else words.value
            chosen = self.selected if only.value else None
            return lambda corpus, job: function(corpus, how, chosen, progress=job)

        about = "Each part becomes a document with the metadata of the whole. Separate several beginnings with commas."
        self._previewed("Cut long documents", about, controls, correct, whole=False)

    def _previewed(
        self, title: str, about: str, controls: dict[str, Any], correct: Callable[[], Correct], whole: bool
    ) -> None:
        """Show what a correction gives as its controls change. Unless `whole`, it is tried on the first texts."""
        table, outcome = TableView(self.session, filtered=False), label("", "muted", wrap=True)
        fields = row(*(labelled(text, control) for text, control in controls.items()), STRETCH)
        body = framed(column(label(about, wrap=True), fields, (table, 1), outcome))
        body.setMinimumSize(760, 420)
        body.setFocusProxy(next(iter(controls.values()), table))
        trying, corpus = Latest(self.session.jobs, body), self.corpus
        count = int(np.searchsorted(np.cumsum(corpus.document_lengths), _PREVIEW_TOKENS)) + 1
        count = max(min(count, _PREVIEW_DOCUMENTS), *(each + 1 for each in self.selected[-1:]), 1)
        tried = corpus if whole or count >= corpus.n_documents else corpus.select(np.arange(count))
        notes: list[str] = []

        def show(shown: Table, text: str) -> None:
            table.show_table(shown)
            outcome.setText(" ".join([text, *notes]))

        def done(result: Any) -> None:
            start = "" if tried is corpus else f"The first {counted(count, 'document')} would give "
            show(result.table, start + result.summary)

        def attempt() -> None:
            correction = correct()
            notes.clear()

            def work(job: Job) -> Any:
                return list_documents(correction(tried, job))

            trying.start(work, done=done, failed=lambda error: show(Table(), explain(error) or ""), notice=notes.append)

        for control in controls.values():
            control.changed.connect(attempt)
        attempt()
        accepted = dialogs.confirm(self.parent, title, body, "Apply")
        trying.drop()
        if accepted:
            Correction(self.session, corpus, title.lower(), correct()).start()


def _attaching(path: Path) -> Correct:
    return lambda corpus, job: corrections.attach_table(corpus, path, progress=job)
