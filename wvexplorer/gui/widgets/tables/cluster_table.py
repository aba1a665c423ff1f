"""A table of clusters, from which they become word lists or a map."""

from collections.abc import Sequence

from PySide6.QtWidgets import QMenu, QWidget

from wvexplorer.analysis.clusters.groups import Clusters
from wvexplorer.base.table import Table
from wvexplorer.base.wording import counted
from wvexplorer.gui.session import Session
from wvexplorer.gui.theme import TIGHT
from wvexplorer.gui.widgets.basic import STRETCH, button, column, row
from wvexplorer.gui.widgets.exporting import export_table
from wvexplorer.gui.widgets.tables.table_view import TableView


class ClusterTable(QWidget):
    def __init__(self, session: Session, table: TableView, columns: Sequence[str] | None = None) -> None:
        super().__init__()
        self.session, self.table, self._columns = session, table, columns
        self._clusters: Clusters | None = None
        table.extend_menu = self._extend_menu
        self._one = button("Make a list", lambda: self._list(table.selected_rows()), help="Of each selected cluster.")
        every = button("List them all", lambda: self._list(range(len(table.table))), help="A word list a cluster.")
        self.setLayout(column((table, 1), row(self._one, every, STRETCH), gap=TIGHT + 2))
        table.view.selectionModel().selectionChanged.connect(self._enable)

    def show_clusters(self, clusters: Clusters) -> None:
        self._clusters = clusters
        shown = [each for each in clusters.overview.columns if self._columns is None or each.name in self._columns]
        self.table.show_table(Table(*shown), "clusters")
        self._enable()

    def add_export(self, menu: QMenu) -> None:
        if clusters := self._clusters:
            menu.addAction(
                "Table with every word’s cluster…",
                lambda: export_table(self, self.session, clusters.table, clusters.title),
            )

    def _enable(self) -> None:
        self._one.setEnabled(self.table.view.selectionModel().hasSelection())

    def _extend_menu(self, menu: QMenu, rows: list[int]) -> None:
        if rows and self._clusters:
            words = tuple(word for each in rows for word in self._clusters.words_in(each))
            menu.addAction("Make a list" + " of each" * (len(rows) > 1), lambda: self._list(rows))
            menu.addAction("Map these words", lambda: self.session.go("map", words=words))
            menu.addAction("Draw a tree of these words", lambda: self.session.go("clusters", words=words))

    def _list(self, rows: Sequence[int]) -> None:
        if rows and self._clusters:
            made = self._clusters.as_lists(rows, self.session.word_lists)
            self.session.edit_lists("make lists of clusters", self.session.word_lists | made)
            self.session.said.emit(f"Made {counted(len(made), 'word list')}.")
