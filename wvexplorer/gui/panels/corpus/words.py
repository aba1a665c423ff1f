"""The size of the corpus, its frequency list and its Zipf plot."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QMenu, QTableWidget, QTableWidgetItem, QWidget

from wvexplorer.analysis.texts.vocabulary import Vocabulary, VocabularyOptions, vocabulary
from wvexplorer.base.call import Call
from wvexplorer.corpus.lemma_forms import bare_lemma, with_forms_moved
from wvexplorer.figures.results.texts import draw_zipf, zipf_rows
from wvexplorer.figures.specs import Figure
from wvexplorer.gui.correcting import Correction
from wvexplorer.gui.panels.corpus.choosing import CorpusPanel
from wvexplorer.gui.panels.tag_choice import TagChoice
from wvexplorer.gui.theme import GAP, WIDE
from wvexplorer.gui.widgets import dialogs
from wvexplorer.gui.widgets.basic import button, column, framed, label, row, split, tooltip

_SIZES = {
    "documents": ("Documents", "Files, rows or lines, as the import counted them."),
    "tokens": ("Tokens", "Running words, after any are dropped."),
    "types": ("Types", "Different words."),
    "once": ("Used only once", "Words that occur a single time: hapax legomena."),
}


class WordsPanel(CorpusPanel):
    heading = "Corpus"

    def build(self) -> QWidget:
        self.add_corpus_menu()
        self.tag = TagChoice(self)
        self.sizes, cards = {name: label("", "title") for name in _SIZES}, row(gap=WIDE)
        for name, (text, help) in _SIZES.items():
            card = framed(column(self.sizes[name], label(text, "muted"), gap=0, margin=GAP), "card")
            card.setToolTip(tooltip(help))
            cards.addWidget(card, 1)
        self._halves = split((self.new_table(), 5), (self.new_plot(words=False), 4))
        self.tables[0].filter.setPlaceholderText("Search the words")
        self.tables[0].opened.connect(self._read)
        self.tables[0].extend_menu = self._extend_menu
        self.correct = button("Correct a lemma…", self._correct, help="Move forms of the chosen word to another lemma.")
        self.header.insertWidget(1, self.correct)
        self.correct.hide()
        self.plots[0].canvas.clicked.connect(self._clicked)
        return framed(column(cards, (self._halves, 1), gap=WIDE))

    def update_controls(self) -> None:
        self.tag.follow(self.session.corpus)

    def question(self) -> Call:
        return Call(vocabulary, self.corpus, VocabularyOptions(tag=self.tag.value))

    def show_result(self, result: Vocabulary) -> None:
        super().show_result(result)
        self.summary.setText("Double-click a word to read it in the texts.")
        if self.correct.isHidden() == bool(result.forms):
            self.correct.setVisible(bool(result.forms))
            self._halves.setSizes([7000, 3000] if result.forms else [5000, 4000])  # room for the forms
        for name, place in self.sizes.items():
            place.setText(f"{result.sizes[name]:,}")

    def draw(self, result: Vocabulary) -> Figure:
        return draw_zipf(result)

    def _choose(self, row: int) -> None:
        self.session.set_word(self.result.table.columns[0].text(row))

    def _clicked(self, index: int | None) -> None:
        if index is not None:
            row = int(zipf_rows(self.result)[index])
            self.tables[0].select_row(row)
            self._choose(row)

    def _read(self, row: int, _: int) -> None:
        self._choose(row)
        exactly = {"query": self.session.word, "options": {"match": "exact"}} if self.result.forms else {}
        self.session.go("concordance", **exactly)

    def _extend_menu(self, menu: QMenu, rows: list[int]) -> None:
        if self.result.forms and len(rows) == 1:
            menu.addAction("Correct this lemma…", self._correct)

    def _correct(self) -> None:
        rows, corpus = self.tables[0].selected_rows(), self.session.corpus
        if corpus is None or not rows or not self.result.forms[rows[0]]:
            self.session.said.emit("Click a word that has forms in the list first.")
            return
        word, forms = self.result.table.columns[0].text(rows[0]), self.result.forms[rows[0]]
        lemma = bare_lemma(word, corpus.options)
        table = _forms_table(forms, lemma)
        body = framed(
            column(
                label(f"These forms count as “{word}”. Type the right lemma beside any that should not.", wrap=True),
                table,
            )
        )
        body.setFocusProxy(table)
        if dialogs.confirm(self, "Correct a lemma", body, "Correct"):
            table.setCurrentCell(-1, -1)  # which ends any typing
            typed = {form: table.model().index(row, 2).data().strip() for row, form in enumerate(forms)}
            if moves := {form: right for form, right in typed.items() if right not in ("", lemma)}:
                Correction(
                    self.session,
                    corpus,
                    f"correct “{word}”",
                    lambda now, job: with_forms_moved(now, word, moves, job),
                    numbered=False,
                ).start()


def _forms_table(forms: dict[str, int], lemma: str) -> QTableWidget:
    table = QTableWidget(len(forms), 3)
    table.setTabKeyNavigation(False)
    table.setHorizontalHeaderLabels(["Form", "Count", "Lemma"])
    table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
    table.verticalHeader().hide()
    table.setEditTriggers(QTableWidget.EditTrigger.AllEditTriggers)
    for number, (form, count) in enumerate(forms.items()):
        for at, text in enumerate((form, f"{count:,}", lemma)):
            item = QTableWidgetItem(text)
            if at < 2:
                item.setFlags(Qt.ItemFlag.ItemIsEnabled)
            table.setItem(number, at, item)
    table.setCurrentCell(0, 2)
    return table
