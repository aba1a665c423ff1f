"""Ask where to save a table or a figure, and save it."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from wvexplorer.base.export import write_table
from wvexplorer.base.table import Table
from wvexplorer.gui.session import Session
from wvexplorer.gui.widgets import dialogs

if TYPE_CHECKING:
    from wvexplorer.figures.canvas import Canvas

TABLE_KINDS = {".csv": "CSV", ".xlsx": "Excel workbook", ".tsv": "Tab-separated text"}
FIGURE_KINDS = {".png": "PNG picture", ".svg": "SVG drawing", ".pdf": "PDF drawing"}


def export_table(parent: QWidget, session: Session, table: Table, name: str) -> None:
    if path := dialogs.file_to_save(parent, "Export the table", name, TABLE_KINDS):
        session.jobs.start(
            session,
            lambda job: write_table(table, path, progress=job),
            title=f"Exporting {path.name}",
            done=lambda _: session.said.emit(f"Saved {path}"),
        )


def export_figure(parent: QWidget, session: Session, canvas: "Canvas", name: str) -> None:
    if path := dialogs.file_to_save(parent, "Export the figure", name, FIGURE_KINDS):
        canvas.export(path)
        session.said.emit(f"Saved {path}")
