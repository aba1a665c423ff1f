"""The documents with their metadata: to read, to correct, and to make subcorpora of."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu, QWidget

from wvexplorer.analysis.texts.contents import Documents, list_documents
from wvexplorer.base.call import Call
from wvexplorer.base.wording import counted
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.corrections import set_cells
from wvexplorer.corpus.filters import describe_conditions
from wvexplorer.gui.keys import key_name
from wvexplorer.gui.panels.corpus.choosing import CorpusPanel
from wvexplorer.gui.panels.corpus.corrections import Corrections
from wvexplorer.gui.widgets import dialogs
from wvexplorer.gui.widgets.basic import button, empty_menu, menu_button, menu_text, split
from wvexplorer.gui.widgets.document_filter import DocumentFilter
from wvexplorer.gui.widgets.reader import Reader
from wvexplorer.gui.widgets.tables.cell_editing import Block, EditableTable

_FIXED = 2  # columns before the metadata


class DocumentsPanel(CorpusPanel):
    heading = "Documents"

    def build(self) -> QWidget:
        self.add_corpus_menu()
        self.filter = self.add_control("where", "Show", DocumentFilter(self.session))
        self.bar.addWidget(
            button("Make a subcorpus…", self._keep_shown, help="Keep the documents shown as a corpus of their own.")
        )
        self.metadata_menu = self._add_menu(
            "Metadata", "Add and correct what is known of each document.", self._fill_metadata
        )
        self.texts_menu = self._add_menu("Texts", "Add, remove or cut documents.", self._fill_texts)
        self.table, self.reader = EditableTable(self.session, _FIXED), Reader()
        self.tables.append(self.table)
        self._rows_shown: object = None
        header = self.table.view.horizontalHeader()
        header.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        header.customContextMenuRequested.connect(self._show_header_menu)
        self.table.edited.connect(self._set_cells)
        self.table.chosen.connect(self._read)
        self.table.opened.connect(self._read)
        self.table.extend_menu = self._extend_menu
        return split((self.table, 3), (self.reader, 2), vertical=True)

    def _add_menu(self, text: str, help: str, fill: Callable[[QMenu], None]) -> QMenu:
        self.bar.addWidget(made := menu_button(text, lambda menu: fill(menu) if self.result else None, help))
        self.session.project_changed.connect(partial(empty_menu, made.menu()))  # its entries hold the corpus
        return made.menu()

    def question(self) -> Call:
        return Call(list_documents, self.corpus, where=self.filter.conditions)

    def show_result(self, result: Documents) -> None:
        rows = result.corpus.hash, result.indices.tobytes()
        columns = self.table.model.table.names
        if rows != self._rows_shown or columns != result.table.names[: len(columns)]:
            self.table.start_afresh()
            self.reader.put_away()
        self._rows_shown = rows
        super().show_result(result)
        if len(result.table):
            editing = "Type in a cell to correct it." if result.corpus.metadata else "“Metadata” adds columns."
            self.summary.setText(f"{result.summary} Click one to read it. {editing}")

    def _read(self, row: int, _: int) -> None:
        self.reader.open(self.result.corpus, int(self.result.indices[row]))

    def _extend_menu(self, menu: QMenu, rows: list[int]) -> None:
        if rows:
            documents = self.result.indices[rows].tolist()
            menu.addAction("Find the current word here", lambda: self.session.go("concordance", documents=documents))
            menu.addAction("Make a subcorpus of these…", lambda: self._keep(documents, "selection"))
            menu.addAction("Remove these documents…", partial(self._corrections().remove_documents))
        if self.table.selected_blocks():
            menu.addSeparator()
            menu.addAction("Edit or fill the cells\tF2", self.table.edit)
            menu.addAction(f"Fill down\t{key_name('Ctrl+D')}", self.table.fill_down)
            menu.addAction(f"Paste\t{key_name('Ctrl+V')}", self.table.paste)
            menu.addAction("Clear the cells\tDelete", self.table.clear_cells)

    # Correcting

    def _corrections(self) -> Corrections:
        """Give its methods to menus inside a `partial`: Qt does not keep a method's object alive."""
        selected = self.result.indices[self.table.selected_rows()].tolist()
        return Corrections(self, self.session, self.result.corpus, selected)

    def _set_cells(self, text: str, blocks: list[Block]) -> None:
        names, indices = list(self.result.corpus.metadata), self.result.indices

        def correct(corpus: Corpus) -> Corpus:
            cells = {}
            for block in blocks:
                texts = [block.texts] * len(block.rows) if isinstance(block.texts, str) else block.texts
                cells[names[block.column - _FIXED]] = dict(zip(indices[block.rows].tolist(), texts, strict=True))
            return set_cells(corpus, cells)

        Corrections(self, self.session, self.result.corpus).apply(text, correct)

    def _fill_metadata(self, menu: QMenu) -> None:
        corrections = self._corrections()
        menu.addAction("Add a column…", partial(corrections.add_column))
        menu.addAction("Take columns from file names…", partial(corrections.columns_from_names))
        menu.addAction("Attach a table…", partial(corrections.attach_table))
        menu.addSeparator()
        for text, action in _column_actions(corrections).items():
            columns = menu.addMenu(text.rstrip("…"))
            columns.setEnabled(bool(self.result.corpus.metadata))
            for name in self.result.corpus.metadata:
                columns.addAction(menu_text(name), partial(action, name))

    def _show_header_menu(self, point: QPoint) -> None:
        header, corrections, menu = self.table.view.horizontalHeader(), self._corrections(), QMenu(self)
        if (place := header.logicalIndexAt(point) - _FIXED) >= 0:
            for text, action in _column_actions(corrections).items():
                menu.addAction(text, partial(action, list(self.result.corpus.metadata)[place]))
        menu.addAction("Add a column…", partial(corrections.add_column))
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.popup(header.mapToGlobal(point))

    def _fill_texts(self, menu: QMenu) -> None:
        corrections = self._corrections()
        menu.addAction("Add texts…", partial(self.session.go, "open_texts", into=self.result.corpus))
        menu.addAction("Add a folder of texts…", partial(self.session.go, "open_folder", into=self.result.corpus))
        remove = menu.addAction("Remove the selected documents…", partial(corrections.remove_documents))
        remove.setEnabled(bool(corrections.selected))
        menu.addAction("Cut long documents…", partial(corrections.cut))

    # Subcorpora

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


def _column_actions(corrections: Corrections) -> dict[str, Callable[[str], None]]:
    return {
        "Merge labels…": corrections.merge_labels,
        "Rename the column…": corrections.rename_column,
        "Delete the column": corrections.remove_column,
    }
