"""The Report page: order, name and trim the results that were set aside, add notes, and export them."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QShortcut
from PySide6.QtWidgets import QListWidget, QMenu, QPlainTextEdit, QTextBrowser, QWidget

from wvexplorer.base.call import Call
from wvexplorer.base.errors import explain
from wvexplorer.base.table import Result
from wvexplorer.figures.report import KINDS, write_report
from wvexplorer.figures.report_pages import rasterise, sheets_of, typeface
from wvexplorer.gui.jobs import Latest
from wvexplorer.gui.keys import key_name, sequences
from wvexplorer.gui.panel import Needs, Panel
from wvexplorer.gui.panels.report.choices import ask_choices
from wvexplorer.gui.report_edits import edit_report, tidy_report
from wvexplorer.gui.widgets import dialogs
from wvexplorer.gui.widgets.basic import STRETCH, button, column, framed, label, row, split
from wvexplorer.gui.widgets.exporting import save_file
from wvexplorer.project.snapshots import KEY, Entry, Snapshot, read_snapshot, report_contents
from wvexplorer.report import html
from wvexplorer.report.document import Block, Picture, compose
from wvexplorer.report.layout import SIZES


class ReportPanel(Panel):
    heading = "Report"
    shareable = False

    def build(self) -> QWidget:
        self._reading = Latest(self.session.jobs, self)
        self._snapshot: Snapshot | None = None  # of the selected entry, once it is read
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
        self.list.doubleClicked.connect(self._rename)
        for keys, action in (("Del", self._remove), ("F2", self._rename)):
            shortcut = QShortcut(self.list)
            shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)
            shortcut.setKeys(sequences(keys))
            shortcut.activated.connect(action)
        buttons = (
            button("Move up", lambda: self._move(-1)),
            button("Move down", lambda: self._move(1)),
            button("Remove", self._remove),
        )
        help = "Choose the tables' rows and columns, write captions, and leave out a table, a figure or a remark."
        choose = button("Rows and columns…", self._choose, help=help)
        edits = row(button("Rename…", self._rename), choose, STRETCH)
        left = column((self.list, 3), row(*buttons, STRETCH), edits, label("Note", "heading"), (self.note, 2))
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
            raise Needs(
                f"The report is empty. On any page, choose Export and then Add to report ({key_name('Ctrl+R')})."
            )
        return Call(report_contents, [entry["title"] for entry in self.entries])

    def show_result(self, result: Result) -> None:
        current = self.list.currentRow()
        self.list.clear()
        self._listed = [entry["id"] for entry in self.entries]
        self.list.addItems([f"{number}. {entry['title']}" for number, entry in enumerate(self.entries, 1)])
        self.list.setCurrentRow(min(max(current, 0), self.list.count() - 1))

    def add_exports(self, menu: QMenu) -> None:
        menu.addAction("Report as Word, PDF or HTML…", lambda: self._export("report", KINDS))
        menu.addAction("References as BibTeX…", lambda: self._export("references", {".bib": KINDS[".bib"]}))

    def _show_entry(self, _: int) -> None:
        if (place := self._place) < 0:
            return
        entry, project = self.entries[place], self.session.project
        width, sharpness = max(300, self.preview.viewport().width() - 32), self.devicePixelRatio()
        self.note.setPlainText(entry["note"])

        def narrowed(block: Block) -> Block:
            if isinstance(block, Picture) and block.size[0] > width:
                return replace(block, size=(width, block.size[1] * width / block.size[0]))
            return block

        def load(_: object) -> tuple[Snapshot, list[Block], dict[Picture, QImage]]:
            snapshot = read_snapshot(project, entry)
            section = compose("", [(entry | {"note": ""}, snapshot)]).sections[0]
            blocks = [narrowed(block) for sheet in sheets_of([section]) for block in sheet.blocks]
            return snapshot, blocks, {each: rasterise(each, sharpness) for each in blocks if isinstance(each, Picture)}

        def show(loaded: tuple[Snapshot, list[Block], dict[Picture, QImage]]) -> None:
            self._snapshot, blocks, images = loaded
            self._fill_preview(blocks, images)

        self._snapshot = None
        self._reading.start(load, done=show, failed=lambda error: self.preview.setPlainText(explain(error) or ""))

    def _fill_preview(self, blocks: list[Block], images: dict[Picture, QImage]) -> None:
        text, names = self.preview.document(), {picture: f"figure:{i}" for i, picture in enumerate(images)}
        text.clear()
        for picture, image in images.items():
            text.addResource(text.ResourceType.ImageResource, QUrl(names[picture]), image)
        text.setDefaultFont(typeface(SIZES["text"]))
        text.setDefaultStyleSheet(html.STYLE)
        text.setHtml(html.markup(blocks, names.__getitem__))

    def _edit(self, text: str, entry: Entry, **changes: Any) -> None:
        """By its id, since another window may have changed the list while a dialog was open."""
        edit_report(
            self.session, text, [each | changes if each["id"] == entry["id"] else each for each in self.entries]
        )

    def _rename(self) -> None:
        if (place := self._place) >= 0:
            entry = self.entries[place]
            title = dialogs.ask_text(self, "Rename", "Its heading in the report, and its captions:", entry["title"])
            if title and title != entry["title"]:
                self._edit("rename a result", entry, title=title)

    def _choose(self) -> None:
        if (place := self._place) >= 0 and self._snapshot:
            entry = self.entries[place]
            if (choices := ask_choices(self, entry, self._snapshot)) not in (None, entry.get("choices", {})):
                self._edit("choose rows and columns", entry, choices=choices)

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

    def _export(self, name: str, kinds: dict[str, str]) -> None:
        session, project, entries = self.session, self.session.project, self.entries
        if path := dialogs.file_to_save(self, f"Export the {name}", name, kinds):
            save_file(session, path, lambda _: write_report(project, path, entries, apart=True))
