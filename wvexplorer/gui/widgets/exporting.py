"""Ask where to save a table, and save it."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from wvexplorer.base.io.export import write_table
from wvexplorer.base.table import Table
from wvexplorer.gui.jobs import Job
from wvexplorer.gui.session import Session
from wvexplorer.gui.widgets import dialogs

TABLE_KINDS = {".csv": "CSV", ".xlsx": "Excel workbook", ".tsv": "Tab-separated text"}


def save_file(session: Session, path: Path, work: Callable[[Job], object]) -> None:
    """Write a file off the GUI thread, and say when it is there. Leaving the project waits for it."""

    def done(_: object) -> None:
        session.said.emit(f"Saved {path}")

    session.jobs.start(session, work, queue="save", title=f"Saving {path.name}", notice=session.said.emit, done=done)


def export_table(parent: QWidget, session: Session, table: Table, name: str) -> None:
    if path := dialogs.file_to_save(parent, "Export the table", name, TABLE_KINDS):
        save_file(session, path, lambda job: write_table(table, path, progress=job))
