"""The size of the corpus, its frequency list and its Zipf plot."""

from PySide6.QtWidgets import QWidget

from wvexplorer.analysis.texts.vocabulary import Vocabulary, vocabulary
from wvexplorer.base.call import Call
from wvexplorer.figures.results.texts import draw_zipf, zipf_rows
from wvexplorer.figures.specs import Figure
from wvexplorer.gui.panels.corpus.choosing import CorpusPanel
from wvexplorer.gui.theme import GAP, WIDE
from wvexplorer.gui.widgets.basic import column, framed, label, row, tooltip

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
        self.sizes, cards = {name: label("", "title") for name in _SIZES}, row(gap=WIDE)
        for name, (text, help) in _SIZES.items():
            card = framed(column(self.sizes[name], label(text, "muted"), gap=0, margin=GAP), "card")
            card.setToolTip(tooltip(help))
            cards.addWidget(card, 1)
        body = self.table_and_plot((5, 4), words=False)
        self.tables[0].filter.setPlaceholderText("Search the words")
        self.tables[0].opened.connect(self._read)
        self.plots[0].canvas.clicked.connect(self._clicked)
        return framed(column(cards, (body, 1), gap=WIDE))

    def question(self) -> Call:
        return Call(vocabulary, self.corpus)

    def show_result(self, result: Vocabulary) -> None:
        super().show_result(result)
        self.summary.setText("Double-click a word to read it in the texts.")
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
        self.session.go("concordance")
