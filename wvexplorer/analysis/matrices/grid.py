"""A weighted matrix of any size, with its rows and columns chosen and ordered."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from wvexplorer.analysis.matrices.cells import Cells, InDocuments, InSharedDocuments, InWindow
from wvexplorer.analysis.matrices.choosing import choose_names, choose_words, one_name, one_word
from wvexplorer.analysis.matrices.counting import words_reaching
from wvexplorer.analysis.matrices.parts import Parts, by_option, divide, passages_option, period_option
from wvexplorer.analysis.parts_of_speech import tag_option, tagged_words
from wvexplorer.base.arrange import alphabetical
from wvexplorer.base.errors import UserError
from wvexplorer.base.options import MIN_COUNT, WINDOW, Options, option
from wvexplorer.base.progress import Progress
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.groups import breaks_option, periods_option

KINDS = {
    "counts": "Word × document: counts",
    "tfidf": "Word × document: TF-IDF",
    "document-ppmi": "Word × document: PPMI",
    "cooccurrence": "Word × word: counts",
    "context-tfidf": "Word × word: TF-IDF",
    "ppmi": "Word × word: PPMI",
}
OF_DOCUMENTS, OF_WORDS = tuple(KINDS)[:3], tuple(KINDS)[3:]
_TF_IDF, _PPMI = ("tfidf", "context-tfidf"), ("document-ppmi", "ppmi")


@dataclass(frozen=True)
class CellOptions(Options):
    kind: str = option(
        "counts",
        "Matrix",
        "What the columns are, and how the counts are weighted.",
        phrase={
            "counts": "counts of words by document",
            "tfidf": "TF-IDF weights of words by document",
            "document-ppmi": "PPMI weights of words by document",
            "cooccurrence": "counts of words by context word",
            "context-tfidf": "TF-IDF weights of words by context word",
            "ppmi": "PPMI weights of words by context word",
        },
        choices=KINDS,
    )
    tf: str = option(
        "log",
        "Formula",
        "Logarithmic is log10(count + 1) × log10(N / df); raw is count × N / df.",
        phrase={"log": "logarithmic term frequencies", "raw": "raw term frequencies"},
        choices={"log": "Logarithmic", "raw": "Raw"},
        when={"kind": _TF_IDF},
    )
    span: str = option(
        "window",
        "Together in",
        "Count words that are close in one sentence, or anywhere in one document.",
        phrase={"document": "whole documents as contexts"},
        choices={"window": "A window", "document": "A document"},
        when={"kind": OF_WORDS},
    )
    window: int = option(
        5,
        "Window",
        "How many words on each side count as context.",
        phrase=WINDOW,
        low=1,
        high=100,
        when={"kind": OF_WORDS, "span": ("window",)},
    )
    by: str | None = by_option(kind=OF_DOCUMENTS)
    period: int | None = period_option(kind=OF_DOCUMENTS)
    periods: int | None = periods_option(when={"kind": OF_DOCUMENTS})
    breaks: tuple[str, ...] = breaks_option(when={"kind": OF_DOCUMENTS})
    passages: int | None = passages_option()

    @property
    def weighting(self) -> str:
        """As a heading."""
        if self.kind in _TF_IDF:
            return "Raw TF-IDF" if self.tf == "raw" else "TF-IDF"
        return "PPMI" if self.kind in _PPMI else "Count"


@dataclass(frozen=True)
class GridOptions(CellOptions):
    min_count: int = option(
        1,
        "Minimum count",
        "Hide rarer words; the other cells stay as they are.",
        phrase=MIN_COUNT,
        low=1,
        advanced=True,
    )
    tag: str = tag_option()
    alphabetical: bool = option(
        False, "A to Z", "Order by spelling, not by frequency or as listed.", phrase="", advanced=True
    )
    rows_by: str | None = option(
        None, "Sort rows by", "A column: its highest cells come first.", phrase="", advanced=True
    )
    columns_by: str | None = option(
        None, "Sort columns by", "A word: its highest cells come first.", phrase="", advanced=True
    )


@dataclass(frozen=True, eq=False)
class Grid:
    """`rows` are word ids and `columns` index `cells.names`. Weights depend on the whole corpus, never on these."""

    corpus: Corpus
    options: CellOptions
    cells: Cells
    parts: Parts | None  # where documents play a role
    margins: tuple[np.ndarray, np.ndarray, float] | None  # for PPMI: the sums of rows, columns and everything
    rows: np.ndarray
    columns: np.ndarray
    notes: tuple[str, ...]
    sorted_by: tuple[int, int] = -1, -1  # the row that orders the columns and the column that orders the rows, if any

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.columns)

    @property
    def of_words(self) -> bool:
        return self.options.kind in OF_WORDS

    @property
    def is_raw(self) -> bool:
        return self.options.weighting == "Count"

    def word(self, row: int) -> str:
        return self.corpus.words[self.rows[row]]

    def heading(self, column: int) -> str:
        return self.cells.names[self.columns[column]]

    def row_of(self, word: str) -> int:
        """-1 if it has none."""
        return _position(self.rows, self.corpus.find(word))

    def telling_column(self, row: int, progress: Progress) -> int:
        """The first, unless the row is zero there; then, of its other cells, the one with the most lines."""
        line = self.part(slice(row, row + 1), slice(None))
        counts = line.counts(progress)
        filled = (counts * (line.weigh(counts, line.rows[:, None], line.columns[None, :]) > 0))[0]
        return 0 if filled[0] else int(filled.argmax())

    def lines(self, row: int, column: int) -> dict[str, Any]:
        """What to ask of the concordance for a cell's lines."""
        return {"query": self.word(row), **self.cells.lines(int(self.columns[column]))}

    def part(self, rows: slice, columns: slice) -> "Grid":
        return replace(self, rows=self.rows[rows], columns=self.columns[columns])

    def counts(self, progress: Progress) -> np.ndarray:
        return self.cells.block(self.rows, self.columns, progress)

    def values(self, progress: Progress) -> np.ndarray:
        """Every cell, so take a `part` first."""
        return self.weigh(self.counts(progress), self.rows[:, None], self.columns[None, :])

    def weigh(self, counts: np.ndarray, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
        """`rows` and `columns` give the ids of each count, by broadcasting."""
        from wvexplorer.corpus.counts.matrices import ppmi_weights, tf_idf_weights

        if self.margins is not None:
            across, down, total = self.margins
            return ppmi_weights(counts, np.maximum(across[rows] * down[columns], 1) / max(total, 1))
        if self.parts is None or self.is_raw:
            return counts
        rarity = len(self.parts.names) / np.maximum(
            self.parts.document_frequency[columns if self.of_words else rows], 1
        )
        return tf_idf_weights(counts, rarity, self.options.tf == "raw")

    def find_column(self, typed: str) -> int:
        return one_word(self.corpus, typed) if self.of_words else one_name(self.cells.names, typed, self.cells.unit)


def whole_grid(corpus: Corpus, options: CellOptions, progress: Progress) -> Grid:
    of_words, tf_idf = options.kind in OF_WORDS, options.kind in _TF_IDF
    windowed, parts = of_words and options.span == "window", None
    if tf_idf or not windowed:
        parts = divide(
            corpus, options.replace(by=None) if of_words else options, options.weighting != "Count", progress
        )
    cells: Cells
    if windowed or parts is None:
        cells = InWindow(corpus, options.window, progress)
    else:
        cells = InSharedDocuments(corpus, parts) if of_words else InDocuments(parts)
    margins = None
    if options.kind in _PPMI:
        across, down = cells.margins(progress)
        margins = across, down, float(across.sum())
    rows, columns = np.arange(len(corpus.words)), np.arange(len(cells.names))
    return Grid(corpus, options, cells, parts, margins, rows, columns, parts.notes if parts else ())


def arranged_grid(
    corpus: Corpus, words: Sequence[str], columns: Sequence[str], options: GridOptions, progress: Progress
) -> Grid:
    """Without `words` or `columns`, all of them."""
    grid = whole_grid(corpus, options, progress)
    names, notes = grid.cells.names, list(grid.notes)
    frequent = grid.rows[: words_reaching(corpus, options.min_count)]
    rows = choose_words(corpus, words, notes, len(frequent)) if words else frequent
    if options.tag and not len(rows := rows[tagged_words(corpus, options.tag)[rows]]):
        raise UserError(f"None of these words is mostly tagged “{options.tag}”; choose another part of speech.")
    if grid.of_words:
        chosen = choose_words(corpus, columns, notes, len(frequent)) if columns else frequent
    else:
        chosen = choose_names(names, columns, grid.cells.unit, notes) if columns else grid.columns
    if options.alphabetical:
        rows = np.array(sorted(rows.tolist(), key=lambda each: alphabetical(corpus.words[each])), rows.dtype)
        labels = corpus.words if grid.of_words else names
        chosen = np.array(sorted(chosen.tolist(), key=lambda each: alphabetical(labels[each])), chosen.dtype)

    def ranked(ids: np.ndarray, line: Grid) -> np.ndarray:
        return ids[np.argsort(-line.values(progress).ravel(), kind="stable")]

    row = column = None
    try:
        if options.columns_by:
            row = one_word(corpus, options.columns_by)
            chosen = ranked(chosen, replace(grid, rows=np.array([row]), columns=chosen))
        if options.rows_by:
            column = grid.find_column(options.rows_by)
            rows = ranked(rows, replace(grid, rows=rows, columns=np.array([column])))
    except UserError as problem:
        notes.append(f"Not sorted: {problem}")
    sorted_by = _position(rows, row), _position(chosen, column)
    return replace(grid, rows=rows, columns=chosen, notes=tuple(notes), sorted_by=sorted_by)


def _position(ids: np.ndarray, wanted: int | None) -> int:
    return -1 if wanted is None else int(next(iter(np.flatnonzero(ids == wanted)), -1))
