"""The Report page: order the results that were set aside, add notes, and export them."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QListWidget, QMenu, QPlainTextEdit, QTextBrowser, QWidget

from wvexplorer.base.call import Call
from wvexplorer.base.errors import explain
from wvexplorer.base.table import Result
from wvexplorer.figures.report import fill_document, rasterise, write_report
from wvexplorer.gui.jobs import Latest
from wvexplorer.gui.panel import Needs, Panel
from wvexplorer.gui.report_edits import edit_report, tidy_report
from wvexplorer.gui.widgets import dialogs
from wvexplorer.gui.widgets.basic import STRETCH, button, column, framed, label, row, split
from wvexplorer.gui.widgets.exporting import save_file
from wvexplorer.project.snapshots import KEY, Entry, Snapshot, read_snapshot, report_contents

_KINDS = {".html": "Web page", ".pdf": "PDF document"}


class ReportPanel(Panel):
    heading = "Report"
    shareable = False

    def build(self) -> QWidget:
        self._reading = Latest(self.session.jobs, self)
        self._listed: list[str] = []  # the id in each row
        self.list, self.preview = QListWidget(), QTextBrowser(openLinks=False)
        self.note = QPlainTextEdit(placeholderText="Your note on this result", tabChangesFocus=True)
        self.preview.setStyleSheet("QTextBrowser { background: white; color: #1d2329 }")  # paper, also in the dark
        self.list.setWordWrap(True)
        self.list.setProperty("role", "entries")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setAccessibleName("Results")
        self.note.setAccessibleName("Note")
        self.list.currentRowChanged.connect(self._show_entry)
        self.note.textChanged.connect(self._note_typed)
        self.session.undo.indexChanged.connect(self.ask_again)
        delete = QShortcut(QKeySequence.StandardKey.Delete, self.list, self._remove)
        delete.setContext(Qt.ShortcutContext.WidgetShortcut)
        buttons = (
            button("Move up", lambda: self._move(-1)),
            button("Move down", lambda: self._move(1)),
            button("Remove", self._remove),
        )
        left = column((self.list, 3), row(*buttons, STRETCH), label("Note", "heading"), (self.note, 2))
        return split((framed(left), 1), (self.preview, 2))

    @property
    def entries(self) -> list[Entry]:
        return self.session.recall(KEY, [])

    @property
    def _place(self) -> int:
        """Of the selected entry, or -1. Another window may have changed the entries since they were listed."""
        row = self.list.currentRow()
        chosen = self._listed[row] if 0 <= row < len(self._listed) else None
        return next((i for i, entry in enumerate(self.entries) if entry["id"] == chosen), -1)

    def update_controls(self) -> None:
        tidy_report(self.session)

    def question(self) -> Call:
        if not self.entries:
            raise Needs("The report is empty. On any page, choose Export and then Add to report (Ctrl+R).")
        return Call(report_contents, [entry["title"] for entry in self.entries])

    def show_result(self, result: Result) -> None:
        current = self.list.currentRow()
        self.list.clear()
        self._listed = [entry["id"] for entry in self.entries]
        self.list.addItems([f"{number}. {entry['title']}" for number, entry in enumerate(self.entries, 1)])
        self.list.setCurrentRow(min(max(current, 0), self.list.count() - 1))

    def add_exports(self, menu: QMenu) -> None:
        menu.addAction("Report as HTML or PDF…", self._export)

    def _show_entry(self, _: int) -> None:
        if (place := self._place) < 0:
            return
        entry, project = self.entries[place], self.session.project
        width, sharpness = max(300, self.preview.viewport().width() - 32), self.devicePixelRatio()
        self.note.setPlainText(entry["note"])

        def load(_: object) -> tuple[Snapshot, dict[str, Any]]:
            snapshot = read_snapshot(project, entry)
            return snapshot, {svg: rasterise(svg, width, sharpness) for svg in snapshot.figures}

        def show(loaded: tuple[Snapshot, dict[str, Any]]) -> None:
            fill_document(self.preview.document(), "", [(entry | {"note": ""}, loaded[0])], loaded[1].__getitem__)

        self._reading.start(load, done=show, failed=lambda error: self.preview.setPlainText(explain(error) or ""))

    def _note_typed(self) -> None:
        place, text = self._place, self.note.toPlainText()
        self.session.remember(
            KEY, [each | {"note": text} if i == place else each for i, each in enumerate(self.entries)]
        )

    def _move(self, step: int) -> None:
        entries, place = list(self.entries), self._place
        if place >= 0 and 0 <= place + step < len(entries):
            entries.insert(place + step, entries.pop(place))
            edit_report(self.session, "reorder the report", entries)
            self._listed = [entry["id"] for entry in entries]
            self.list.setCurrentRow(place + step)

    def _remove(self) -> None:
        place = self._place
        kept = [each for i, each in enumerate(self.entries) if i != place]
        edit_report(self.session, "remove from the report", kept)

    def _export(self) -> None:
        session, project, entries = self.session, self.session.project, self.entries
        if path := dialogs.file_to_save(self, "Export the report", "report", _KINDS):
            save_file(session, path, lambda _: write_report(project, path, entries, apart=True))
