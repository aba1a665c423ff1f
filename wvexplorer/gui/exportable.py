"""A page's tables and plots, and the Export menu that takes them to files, the report and the clipboard."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar

from PySide6.QtWidgets import QMenu, QWidget

from wvexplorer.base.arrange import take
from wvexplorer.gui.keys import key_name
from wvexplorer.gui.session import Session
from wvexplorer.gui.widgets.basic import menu_button, menu_text, split
from wvexplorer.gui.widgets.exporting import export_table
from wvexplorer.gui.widgets.tables.table_view import TableView
from wvexplorer.project.snapshots import Excerpt

if TYPE_CHECKING:
    from wvexplorer.gui.widgets.plot import Plot


class Exportable(QWidget):
    shareable: ClassVar[bool] = True  # whether its result can go into the report, or be copied as lines
    shows_all: ClassVar[bool] = True  # if its tables leave something out, files and the report get the result's own

    def __init__(self, session: Session, key: str, parent: QWidget) -> None:
        super().__init__(parent)  # giving it a parent later would style every widget in it again
        self.session, self.key = session, key
        self.result: Any = None
        self.tables: list[TableView] = []
        self.quotations: list[TableView] = []  # those of the tables that quote the texts beside the result's own
        self.plots: list[Plot] = []
        self.export_button = menu_button("Export", self._fill_export_menu)

    def new_table(self, **details: Any) -> TableView:
        self.tables.append(TableView(self.session, **details))
        return self.tables[-1]

    def new_plot(self, **details: Any) -> "Plot":
        from wvexplorer.gui.widgets.plot import Plot

        self.plots.append(Plot(self.session, f"{self.key}/{len(self.plots)}", **details))
        return self.plots[-1]

    def table_and_plot(self, shares: tuple[int, int] = (2, 3), **details: Any) -> QWidget:
        return split((self.new_table(), shares[0]), (self.new_plot(**details), shares[1]))

    def _fill_export_menu(self, menu: QMenu) -> None:
        self.add_exports(menu)
        if self.shareable:
            menu.addSeparator()
            menu.addAction(f"Add to report\t{key_name('Ctrl+R')}", partial(self.session.go, "add_to_report"))
            menu.addAction("Copy as a command", partial(self.session.go, "copy_as_command"))
            menu.addAction("Copy as Python", partial(self.session.go, "copy_as_python"))

    def visible_tables(self) -> list[TableView]:
        return [table for table in self.tables if self.shows_all and table.isVisible() and table.model.table.columns]

    def visible_plots(self) -> "list[Plot]":
        return [plot for plot in self.plots if plot.isVisible() and plot.canvas.figure is not None]

    def reported_tables(self) -> list[Callable[[], Excerpt]]:
        """Functions for another thread. Where a view leaves out columns, they can still be chosen in the report."""
        views = self.visible_tables() or [each for each in self.quotations if each.isVisible() and len(each.table)]
        tables = [partial(Excerpt.of, each.table, each.name, each.view.isRightToLeft()) for each in views]
        return [*tables] if self.shows_all and (views or self.visible_plots()) else [self._whole_table(), *tables]

    def _whole_table(self) -> Callable[[], Excerpt]:
        table = self.result.table
        for view in (each for each in self.tables if each.isVisible()):
            shown, rows = view.model.table, view.model.rows
            if len(shown) == len(table) and set(shown.names) <= set(table.names):
                return partial(Excerpt.of, table if rows is None else take(table, rows), shown=shown.names)
        return partial(Excerpt.of, table)

    def reported_figures(self) -> list[Callable[[], bytes]]:
        """Functions for another thread, which give SVG."""
        return [plot.for_report((self.result.summary, *self.result.notes)) for plot in self.visible_plots()]

    def add_exports(self, menu: QMenu) -> None:
        tables, plots = self.visible_tables(), self.visible_plots()
        for table in tables:
            menu.addAction("Table…" if len(tables) == 1 else menu_text(f"Table: {table.name}…"), table.export)
        if not tables:
            menu.addAction("Table…", lambda: export_table(self, self.session, self.result.table, self.result.title))
        for number, plot in enumerate(plots, 1):
            name = plot.canvas.figure and plot.canvas.figure.title
            menu.addAction("Figure…" if len(plots) == 1 else menu_text(f"Figure: {name or number}…"), plot.export)
