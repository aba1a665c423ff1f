"""The documents with their metadata, and subcorpora of them."""

from PySide6.QtWidgets import QMenu, QWidget

from wvexplorer.analysis.texts.contents import Documents, list_documents
from wvexplorer.base.call import Call
from wvexplorer.base.wording import counted
from wvexplorer.corpus.filters import describe_conditions
from wvexplorer.gui.panels.corpus.choosing import CorpusPanel
from wvexplorer.gui.widgets import dialogs
from wvexplorer.gui.widgets.basic import button, split
from wvexplorer.gui.widgets.document_filter import DocumentFilter
from wvexplorer.gui.widgets.reader import Reader


class DocumentsPanel(CorpusPanel):
    heading = "Documents"

    def build(self) -> QWidget:
        self.add_corpus_menu()
        self.filter = self.add_control("where", "Show", DocumentFilter(self.session))
        self.bar.addWidget(
            button("Make a subcorpus…", self._keep_shown, help="Keep the documents shown as a corpus of their own.")
        )
        self.table, self.reader = self.new_table(), Reader()
        self.table.chosen.connect(self._read)
        self.table.opened.connect(self._read)
        self.table.extend_menu = self._extend_menu
        return split((self.table, 3), (self.reader, 2), vertical=True)

    def question(self) -> Call:
        return Call(list_documents, self.corpus, where=self.filter.conditions)

    def show_result(self, result: Documents) -> None:
        super().show_result(result)
        self.summary.setText(result.summary + " Click one to read it." * bool(len(result.table)))
        self.reader.put_away()

    def _read(self, row: int, _: int) -> None:
        self.reader.open(self.result.corpus, int(self.result.indices[row]))

    def _extend_menu(self, menu: QMenu, rows: list[int]) -> None:
        if rows:
            documents = self.result.indices[rows].tolist()
            menu.addAction("Find the current word here", lambda: self.session.go("concordance", documents=documents))
            menu.addAction("Make a subcorpus of these…", lambda: self._keep(documents, "selection"))

    def _keep_shown(self) -> None:
        if self.result is None:
            return
        rows = self.table.model.rows
        documents = self.result.indices if rows is None else self.result.indices[rows]
        if len(documents) in (0, self.result.corpus.n_documents):
            dialogs.tell(self, "A subcorpus needs some of the documents; choose them with “Show”, or filter the rows.")
        else:
            named = (describe_conditions(self.filter.conditions), self.table.filter.text().strip())
            self._keep(documents.tolist(), "; ".join(filter(None, named)))

    def _keep(self, documents: list[int], description: str) -> None:
        corpus, prompt = self.result.corpus, f"A name for the {counted(len(documents), 'document')}"
        if name := dialogs.ask_text(self, "Make a subcorpus", prompt, f"{corpus.name} ({description[:60]})"):
            self.session.build("Making the subcorpus", lambda _: corpus.select(sorted(documents), name), self._made)

    def _made(self, _: object) -> None:
        self.table.filter.clear()
        self.receive(where={})
