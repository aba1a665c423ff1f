"""A document's key words and its likes; and ranked search."""

from collections.abc import Sequence
from itertools import islice

from PySide6.QtCore import QStringListModel, Qt
from PySide6.QtWidgets import QCompleter, QListView, QMenu, QWidget

from wvexplorer.analysis.matrices.documents import Ranking, RankOptions, search_documents, similar_documents
from wvexplorer.base.call import Call
from wvexplorer.gui.jobs import Jobs, Latest
from wvexplorer.gui.panels.matrices.base import CountsPanel
from wvexplorer.gui.theme import icon
from wvexplorer.gui.widgets.basic import split
from wvexplorer.gui.widgets.controls import Text
from wvexplorer.gui.widgets.word_box import WordBox
from wvexplorer.vectors.embedding import Embedding

_OFFERED = 10_000  # names; among more, those that fit are sought off the GUI thread


class _NameBox(Text):
    """Offers the names that contain what is typed; unlike a drop-down list, it is quick with any number."""

    def __init__(self, jobs: Jobs) -> None:
        super().__init__(width=220)
        self._seeking = Latest(jobs, self)
        self.textEdited.connect(self._seek)
        self._names: list[str] = []
        self._offers = QStringListModel(self)
        self._completer = QCompleter(self._offers, self)
        self._completer.setFilterMode(Qt.MatchFlag.MatchContains)
        self._completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self._completer.setMaxVisibleItems(16)
        if isinstance(popup := self._completer.popup(), QListView):
            popup.setUniformItemSizes(True)
        self._completer.activated.connect(self.changed)
        self.setCompleter(self._completer)
        pick = self.addAction(icon("down"), self.ActionPosition.TrailingPosition)
        pick.setText("List them all")
        pick.setShortcut("Alt+Down")
        pick.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        pick.triggered.connect(self._list)

    def offer(self, names: list[str]) -> None:
        if names is not self._names:
            self._names = names
            self._seeking.drop()
            self._offers.setStringList(names[:_OFFERED])
            self.setPlaceholderText(names[0])

    def _seek(self, typed: str) -> None:
        def show(found: list[str]) -> None:
            self._offers.setStringList(found)
            if typed and self.hasFocus():
                self._completer.complete()

        if len(self._names) > _OFFERED:
            fitting = (name for name in self._names if typed.casefold() in name.casefold())
            self._seeking.start(lambda _: list(islice(fitting, _OFFERED)), done=show)

    def _list(self) -> None:
        self._seek("")
        self._completer.setCompletionPrefix("")
        self._completer.complete()


class _RankingPanel(CountsPanel):
    def update_controls(self) -> None:
        self.offer_groups()

    def ranking(self) -> tuple[Embedding | None, RankOptions]:
        options = self.grouped_options()
        return self.model if options.measure == "centroid" else self.session.model, options

    def read_words(self, words: Sequence[str], part: int) -> None:
        """The lines of any of these words in one document."""
        request = {"query": "|".join(words), **self.result.parts.lines([part])}
        self.read(request | {"options": {}} if len(words) > 1 else request)


class DocumentsPanel(_RankingPanel):
    heading = "Documents"

    def build(self) -> QWidget:
        self.document = self.add_control(
            "document", "Document", _NameBox(self.session.jobs), "Its name, or a part of that."
        )
        self.add_grouped_options(RankOptions)
        self.options.controls["passages"].changed.connect(self.forget_documents)
        self.similar, self.key_words = self.new_table(), self.new_table()
        self.key_words.opened.connect(self._read_key_word)
        self.similar.opened.connect(self._move_to)
        self.similar.extend_menu = self._extend_menu
        return split((self.titled("Its key words", self.key_words), 2), (self.titled("Most like it", self.similar), 3))

    def forget_documents(self) -> None:
        self.receive(document="")

    def question(self) -> Call:
        return Call(similar_documents, self.corpus, self.document.value, *self.ranking())

    def show_result(self, result: Ranking) -> None:
        assert result.key_words is not None
        self.document.offer(result.parts.names)
        self.similar.show_table(result.table, result.title)
        self.key_words.show_table(result.key_words.table, result.key_words.title)

    def _read_key_word(self, row: int, _: int) -> None:
        keys = self.result.key_words
        self.read_words([keys.table.columns[0].text(row)], keys.document)

    def _move_to(self, row: int, _: int = 0) -> None:
        self.receive(document=self.result.parts.names[self.result.documents[row]])

    def _extend_menu(self, menu: QMenu, rows: list[int]) -> None:
        if len(rows) == 1:
            words, part = self.result.shared[rows[0]], int(self.result.documents[rows[0]])
            menu.addAction("Show its key words", lambda: self._move_to(rows[0]))
            menu.addAction("Read the shared words in it", lambda: self.read_words(words, part)).setEnabled(bool(words))


class SearchPanel(_RankingPanel):
    heading = "Search"

    def build(self) -> QWidget:
        self.box = self.add_control("query", "Query", WordBox(self.session, width=260, live=False), "A few words.")
        self.add_grouped_options(RankOptions)
        self.table = self.new_table()
        self.table.opened.connect(self._open)
        self.table.extend_menu = self._extend_menu
        return self.table

    def update_controls(self) -> None:
        super().update_controls()
        self.show_examples(self.box)

    def question(self) -> Call:
        return Call(search_documents, self.corpus, *self.typed_or_example(self.box), *self.ranking())

    def _open(self, row: int, _: int = 0) -> None:
        if self.result.query:
            self.read_words(self.result.query, int(self.result.documents[row]))

    def _extend_menu(self, menu: QMenu, rows: list[int]) -> None:
        if len(rows) == 1:
            name = self.result.parts.names[self.result.documents[rows[0]]]
            same = {key: self.controls[key].value for key in ("by", "options")}
            menu.addAction("Read these lines", lambda: self._open(rows[0]))
            menu.addAction("Show its key words", lambda: self.session.go("matrix_documents", document=name, **same))
