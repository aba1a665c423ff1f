"""Where the number in a cell comes from: its formula with the figures filled in, and its lines."""

from dataclasses import dataclass
from typing import Any

from wvexplorer.analysis.matrices.counting import in_passages
from wvexplorer.analysis.matrices.grid import Grid
from wvexplorer.analysis.texts.concordance import Concordance, ConcordanceOptions, concordance
from wvexplorer.base.progress import Progress
from wvexplorer.corpus.corpus import Corpus


@dataclass(frozen=True, eq=False)
class Cell:
    count: int
    value: float
    meaning: str  # of the count
    formula: str  # empty for a raw count
    lines: Concordance | None  # as many as the count


def explain_cell(grid: Grid, row: int, column: int, progress: Progress | None = None) -> Cell:
    progress = progress or Progress()
    one = grid.part(slice(row, row + 1), slice(column, column + 1))
    counts, word, index = one.counts(progress), one.word(0), int(one.columns[0])
    count, value = int(counts.item()), float(one.weigh(counts, one.rows[:, None], one.columns[None, :]).item())
    meaning = grid.cells.meaning(word, index, "once" if count == 1 else f"{count:,} times")
    lines = read_lines(grid.corpus, **grid.lines(row, column), progress=progress) if count else None
    return Cell(count, value, meaning, _formula(one, count, value), lines)


def read_lines(
    corpus: Corpus,
    query: str,
    options: dict[str, Any],
    documents: list[int] | None = None,
    passages: int | None = None,
    *,
    progress: Progress | None = None,
) -> Concordance:
    texts = in_passages(corpus, passages) if passages else corpus
    return concordance(texts, query, ConcordanceOptions(**options), documents=documents, progress=progress)


def _formula(cell: Grid, count: int, value: float) -> str:
    row, column = cell.rows[0], cell.columns[0]
    if cell.margins is not None:
        across, down, total = cell.margins
        if not count:
            return "PPMI = 0, since the count is 0."
        return (
            "PPMI = max(0, log₂(count × total / (row sum × column sum))) = "
            f"max(0, log₂({count:,} × {total:,.0f} / ({across[row]:,.0f} × {down[column]:,.0f}))) = {value:.3f}"
        )
    if cell.is_raw or cell.parts is None:
        return ""
    word = column if cell.of_words else row
    n, df = len(cell.parts.names), int(cell.parts.document_frequency[word])
    where = f"“{cell.corpus.words[word]}” is in {df:,} of {n:,} {cell.parts.unit}s, so"
    if not df:
        return f"{where} TF-IDF = 0."
    if cell.options.tf == "raw":
        return f"{where} TF-IDF = count × N / df = {count:,} × {n:,} / {df:,} = {value:,.3f}"
    return (
        f"{where} TF-IDF = log₁₀(count + 1) × log₁₀(N / df) = "
        f"log₁₀({count:,} + 1) × log₁₀({n:,} / {df:,}) = {value:.3f}"
    )
