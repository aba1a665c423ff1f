"""Ask where to save a table or a figure, and save it."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from wvexplorer.base.io.export import write_table
from wvexplorer.base.table import Table
from wvexplorer.figures.export import figure_suffix, write
from wvexplorer.gui.jobs import Job
from wvexplorer.gui.session import Session
from wvexplorer.gui.widgets import dialogs

if TYPE_CHECKING:
    from wvexplorer.figures.canvas import Canvas

TABLE_KINDS = {".csv": "CSV", ".xlsx": "Excel workbook", ".tsv": "Tab-separated text"}
FIGURE_KINDS = {".png": "PNG picture", ".svg": "SVG drawing", ".pdf": "PDF drawing"}


def save_file(session: Session, path: Path, work: Callable[[Job], object]) -> None:
    """Write a file off the GUI thread, and say when it is there. Leaving the project waits for it."""

    def done(_: object) -> None:
        session.said.emit(f"Saved {path}")

    session.jobs.start(session, work, queue="save", title=f"Saving {path.name}", notice=session.said.emit, done=done)


def export_table(parent: QWidget, session: Session, table: Table, name: str) -> None:
    if path := dialogs.file_to_save(parent, "Export the table", name, TABLE_KINDS):
        save_file(session, path, lambda job: write_table(table, path, progress=job))


def export_figure(parent: QWidget, session: Session, canvas: "Canvas", name: str) -> None:
    if path := dialogs.file_to_save(parent, "Export the figure", name, FIGURE_KINDS):
        render = canvas.renderer(figure_suffix(path))
        save_file(session, path, lambda _: write(render(), path))
