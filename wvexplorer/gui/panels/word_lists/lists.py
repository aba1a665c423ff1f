"""Word lists: make them, and grow them by accepting and rejecting suggestions."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QKeySequence, QShortcut
from PySide6.QtWidgets import QLineEdit, QMenu, QPlainTextEdit, QWidget

from wvexplorer.analysis.neighbours.suggestions import SuggestionOptions, Suggestions, suggest_words
from wvexplorer.base.arrange import take
from wvexplorer.base.call import Call
from wvexplorer.base.io.atomic import replacing
from wvexplorer.base.io.export import write_table
from wvexplorer.base.io.word_lists import parse_words, read_words
from wvexplorer.base.table import Column, Table
from wvexplorer.base.wording import counted
from wvexplorer.gui.panel import Needs, Panel
from wvexplorer.gui.panels.neighbours.parts import Marks, filter_form
from wvexplorer.gui.panels.tag_choice import TagChoice
from wvexplorer.gui.panels.word_lists import list_edits as edits
from wvexplorer.gui.widgets import dialogs
from wvexplorer.gui.widgets.basic import STRETCH, button, column, framed, label, menu_text, row, split
from wvexplorer.gui.widgets.controls import Choice
from wvexplorer.gui.widgets.exporting import TABLE_KINDS
from wvexplorer.gui.widgets.tables.table_view import TableView
from wvexplorer.gui.widgets.word_box import WordBox

_RESTORABLE = 25  # the latest rejections, offered one by one


class ListPanel(Panel):
    heading = "Word lists"

    def build(self) -> QWidget:
        session = self.session
        lists = Choice(lambda: {name: name for name in session.word_lists})
        self._names = list(session.word_lists)
        session.lists_changed.connect(self._follow_lists)
        self.list = self.add_control("name", "List", lists, "The word list to work on.")
        self.list.setMinimumWidth(140)
        self.new_menu, self.edit_menu, self.rejected_menu = QMenu(self), QMenu(self), QMenu(self)
        self.new_menu.addAction("From the current word", self._new_from_word)
        self.new_menu.addAction("Type or paste words…", self._new_from_text)
        self.new_menu.addAction("From a file…", self._new_from_file)
        self.edit_menu.addAction("Rename…", self._rename)
        self.edit_menu.addAction("Copy the words", lambda: QGuiApplication.clipboard().setText("\n".join(self.words)))
        self.edit_menu.addAction("Export…", self._export)
        self.edit_menu.addAction("Delete", self._delete)
        self.rejected_menu.aboutToShow.connect(self._fill_rejected)
        new, self.edit, self.rejected = (button(text, role="menu") for text in ("New list", "This list", "Rejected"))
        for each, menu in ((new, self.new_menu), (self.edit, self.edit_menu), (self.rejected, self.rejected_menu)):
            each.setMenu(menu)
        self.bar.addWidget(framed(row(new, self.edit)))
        self.tag = TagChoice(self)
        self.options = filter_form(self, SuggestionOptions)

        # The list stands beside the answer, not in it, so that it can be edited without a model.
        self.side, page, layout = self._build_members(), split(), self.layout()
        assert layout is not None
        layout.replaceWidget(self.stack, page)
        page.addWidget(self.side)
        page.addWidget(self.stack)
        page.setSizes([1000, 2000])
        return self._build_suggestions()

    def _build_members(self) -> QWidget:
        self.members = TableView(self.session)
        self.members.extend_menu = lambda menu, rows: rows and menu.addAction("Remove from the list", self._remove)
        self.marks = Marks(self.members)
        self._listed: tuple[str, tuple[str, ...]] = "", ()
        self._keys(self.members, ("Del", "Backspace"), self._remove)
        self.adder = WordBox(self.session, hint="Add words, then Enter", live=False)
        self.adder.setAccessibleName("Add words")
        self.adder.setMaxLength(10_000_000)
        self.adder.entered.connect(self._add_typed)
        actions = (
            button("Remove", self._remove, help="Take the selected words out of the list (Delete)."),
            STRETCH,
            button("Map", lambda: self.session.go("map", words=self.words), help="Show these words on a map."),
            button("Cluster", lambda: self.session.go("clusters", words=self.words), help="Draw their dendrogram."),
        )
        return framed(column(self.adder, (self.members, 1), row(*actions)))

    def _build_suggestions(self) -> QWidget:
        self.suggestions, self._place, self._fresh = self.new_table(selects_words=False), 0, False
        accept, reject = partial(self._decide, True), partial(self._decide, False)
        self._keys(self.suggestions, ("A", "Y", "+"), accept)
        self._keys(self.suggestions, ("R", "N", "-", "Del", "Backspace"), reject)
        self.suggestions.opened.connect(lambda *_: accept())
        actions = (
            button("Accept", accept, "primary", "Add the selected words to the list."),
            button("Reject", reject, help="Never suggest these again for this list, and fewer like them."),
            label("Keys: A or Enter accepts, R or Delete rejects", "muted"),
            STRETCH,
            self.rejected,
        )
        return framed(column((self.suggestions, 1), row(*actions)))

    @staticmethod
    def _keys(table: TableView, keys: Sequence[str], action: Callable[[], object]) -> None:
        for key in keys:
            QShortcut(QKeySequence(key), table.view, action).setContext(Qt.ShortcutContext.WidgetShortcut)

    @property
    def name(self) -> str:
        return self.list.value or ""

    @property
    def words(self) -> tuple[str, ...]:
        return self.session.word_lists.get(self.name, ())

    def _follow_lists(self) -> None:
        """A list that has just appeared is the one to show: it was made, renamed, or brought back by Undo."""
        new = [name for name in self.session.word_lists if name not in self._names]
        self._names = list(self.session.word_lists)
        self.list.reload()
        if len(new) == 1 and self.isVisible():
            self.receive(name=new[0])

    def receive(self, **request: Any) -> None:
        self._place = 0
        super().receive(**request)

    def update_controls(self) -> None:
        self.tag.follow(self.session.model)
        exists, rejected = self.name in self.session.word_lists, edits.rejected(self.session, self.name)
        self.side.setVisible(exists)
        for each in (self.list, self.edit):
            each.setEnabled(exists)
        self.rejected.setText(f"Rejected ({len(rejected):,})")
        self.rejected.setEnabled(bool(rejected))
        if self._listed != (self.name, self.words):
            self._show_members()

    def question(self) -> Call:
        if self.name not in self.session.word_lists:
            offers = {"Type or paste words…": self._new_from_text, "Open a file…": self._new_from_file}
            start = {f"Start from “{self.session.word}”": self._new_from_word} if self.session.word else {}
            raise Needs(
                "There is no word list yet. Start one with a word or two, and more will be suggested.", start | offers
            )
        if not self.words:
            raise Needs("This list is empty. Add a word or two, and more will be suggested.")
        model, rejected = self.model, edits.rejected(self.session, self.name)
        return Call(suggest_words, model, self.words, rejected, self.options.options(tag=self.tag.value))

    def _show_members(self) -> None:
        (name, before), scroll = self._listed, self.members.view.verticalScrollBar()
        self._listed, position = (self.name, self.words), scroll.value()
        self.members.show_table(Table(Column("word", self.words, "word", counted(len(self.words), "word"))), self.name)
        if name != self.name:
            self._place = 0
        elif len(self.words) > len(before):
            self.members.view.scrollToBottom()
        else:
            self.members.view.doItemsLayout()
            scroll.setValue(position)

    def show_result(self, result: Suggestions) -> None:
        self.title.setText(f"Suggestions for “{self.name}”")
        self.marks.mark(result.missing)
        self._show_suggestions(result.table)
        if self._fresh:  # so that the keys for accepting and rejecting work at once
            self._fresh = False
            self.suggestions.view.setFocus()

    def _show_suggestions(self, table: Table) -> None:
        self.suggestions.show_table(table, f"Suggestions for {self.name}")
        self.suggestions.view.selectRow(min(self._place, len(table) - 1))

    @staticmethod
    def _selected(table: TableView) -> list[str]:
        return [table.model.table.columns[0].text(each) for each in table.selected_rows()]

    def _decide(self, accepted: bool) -> None:
        if not (words := self._selected(self.suggestions)):
            return
        # The rows go at once, so that a quick second key falls on the next word.
        table, view = self.suggestions.model.table, self.suggestions.view
        self._place = min(index.row() for index in view.selectionModel().selectedRows())
        self._show_suggestions(take(table, np.delete(np.arange(len(table)), self.suggestions.selected_rows())))
        view.setFocus()
        self.asked = None  # even an undo before the answer comes must bring the rows back
        if accepted:
            self.session.add_to_list(self.name, words)
        else:
            edits.reject(self.session, self.name, words)

    def _fill_rejected(self) -> None:
        words, restore = edits.rejected(self.session, self.name), partial(edits.restore, self.session, self.name)
        self.rejected_menu.clear()
        self.rejected_menu.addAction("Restore all", partial(restore, words))
        self.rejected_menu.addSeparator()
        for word in words[::-1][:_RESTORABLE]:
            self.rejected_menu.addAction(menu_text(f"Restore “{word}”"), partial(restore, (word,)))

    def _add_typed(self) -> None:
        model, typed = self.session.model, self.adder.value
        if words := (typed,) if model is not None and typed and typed in model else self.adder.words:
            self.session.add_to_list(self.name, words)
            self.adder.clear()

    def _remove(self) -> None:
        if words := self._selected(self.members):
            place = self.members.view.currentIndex().row()
            edits.remove(self.session, self.name, words)
            self._show_members()
            self.members.view.selectRow(min(place, len(self.words) - 1))

    def _create(self, name: str, words: Sequence[str]) -> None:
        self._fresh = True
        self.receive(name=edits.create(self.session, name, words))

    def _new_from_word(self) -> None:
        word = self.session.word
        self._create(word or "New list", (word,) if word else ())

    def _new_from_text(self) -> None:
        name, text = QLineEdit(placeholderText="by default, its first word"), QPlainTextEdit(tabChangesFocus=True)
        body = framed(column(label("Words, between commas or one on each line"), (text, 1), label("Name"), name))
        body.setFocusProxy(text)
        if dialogs.confirm(self, "New word list", body, "Make the list"):
            words = parse_words(text.toPlainText())
            self._create(name.text().strip() or next(iter(words), "New list"), words)

    def _new_from_file(self) -> None:
        if path := dialogs.file_to_open(self, "Open a word list"):
            self.session.jobs.start(self, lambda _: read_words(path), done=partial(self._create, path.stem))

    def _rename(self) -> None:
        name, prompt, new_name = self.name, "Name of the list", self.name
        while (typed := dialogs.ask_text(self, "Rename the list", prompt, new_name)) and (new_name := typed) != name:
            if new_name not in self.session.word_lists:
                edits.rename(self.session, name, new_name)
                return
            prompt = f"There is already a list called “{new_name}”; choose another name."

    def _delete(self) -> None:
        name = self.name
        edits.delete(self.session, name)
        self.session.said.emit(f"Deleted “{name}”. Edit > Undo brings it back.")

    def _export(self) -> None:
        words = self.words

        def write(path: Path) -> None:
            if path.suffix.lower() != ".txt":
                write_table(Table(Column("word", words, "word")), path)
                return
            with replacing(path) as scratch:
                scratch.write_text("".join(word + "\n" for word in words), "utf-8")

        if path := dialogs.file_to_save(self, "Export the list", self.name, {".txt": "One word a line", **TABLE_KINDS}):
            said = self.session.said
            self.session.jobs.start(
                self, lambda _: write(path), queue="save", done=lambda _: said.emit(f"Saved {path}")
            )

    def visible_tables(self) -> list[TableView]:
        return [self.members, self.suggestions]

    def add_exports(self, menu: QMenu) -> None:
        menu.addAction("The list…", self._export)
        menu.addAction("Table of suggestions…", self.suggestions.export)
