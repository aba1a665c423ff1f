"""A matrix to browse, and as a table: wide, or with one line for each filled cell."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from wvexplorer.analysis.matrices.grid import KINDS, Grid, GridOptions, arranged_grid
from wvexplorer.base.arrange import take
from wvexplorer.base.errors import UserError
from wvexplorer.base.io.table_files import distinct_names
from wvexplorer.base.options import option
from wvexplorer.base.progress import Progress
from wvexplorer.base.table import Column, MatrixTable, Result, Table
from wvexplorer.base.wording import counted
from wvexplorer.corpus.corpus import Corpus

MOST_WIDE, MOST_LONG = 10_000_000, 20_000_000  # cells
CORNER = slice(30), slice(12)  # what fits on a page
SMALL = 2000  # cells; the corner of such a matrix is all of it


@dataclass(frozen=True)
class MatrixOptions(GridOptions):
    layout: str | None = option(
        None,
        "Layout",
        f"A line a word, a line a filled cell, or only the top left; by default wide, up to {MOST_WIDE:,} cells.",
        phrase="",
        choices={"wide": "A line for each word", "long": "A line for each filled cell", "corner": "Top left corner"},
    )


@dataclass(frozen=True, eq=False, kw_only=True)
class Matrix(Result):
    grid: Grid
    peak: float = 0  # with the corner: the top of a colour scale, from cells all over the matrix


def matrix(
    corpus: Corpus,
    words: Sequence[str] | None = None,
    columns: Sequence[str] | None = None,
    options: MatrixOptions | None = None,
    *,
    progress: Progress | None = None,
) -> Matrix:
    """The chosen rows and columns, by default all. The layout "corner" is quick at any size; `grid` has the rest."""
    options, progress = options or MatrixOptions(), progress or Progress()
    grid = arranged_grid(corpus, words or (), columns or (), options, progress)
    notes, layout = grid.notes, options.layout or ("wide" if fits_wide(grid) else "long")
    if layout == "long" and not options.layout:
        notes += ("The matrix is too large to write in full, so each line is one cell, and empty cells are left out.",)
    if layout == "long":
        table = long_table(grid, progress)
    elif layout == "wide" or np.prod(grid.shape) <= SMALL:
        table = wide_table(grid, progress)
    else:
        first, *rest = wide_table(grid.part(*CORNER), progress).columns
        table = Table(replace(first, label=f"First {len(first.values)} rows, {len(rest)} columns"), *rest)
    peak = _peak(grid, table, progress) if layout == "corner" else 0
    return Matrix(
        title=KINDS[options.kind], table=table, summary=_summary(grid, options), notes=notes, grid=grid, peak=peak
    )


def _peak(grid: Grid, corner: Table, progress: Progress) -> float:
    def spread(ids: np.ndarray) -> np.ndarray:
        return ids[np.unique(np.geomspace(1, len(ids), 24).round().astype(int)) - 1]

    rows = np.append(spread(grid.rows), grid.rows[grid.sorted_by[0]])
    sample = replace(grid, rows=rows, columns=spread(grid.columns)).values(progress)
    return float(max(sample.max(), *(np.max(each.values) for each in corner.columns[1:])))


def fits_wide(grid: Grid) -> bool:
    return len(grid.rows) * len(grid.columns) <= MOST_WIDE


def wide_table(grid: Grid, progress: Progress) -> Table:
    height, width = grid.shape
    if not fits_wide(grid):
        raise UserError(
            f"{height:,} rows by {width:,} columns is over {MOST_WIDE:,} cells; choose fewer, or the long layout."
        )
    progress.stage("Working out the cells")
    names = [grid.cells.names[i] for i in grid.columns.tolist()]
    return MatrixTable(
        Column("word", list(map(grid.word, range(height))), "word"),
        distinct_names(["word", *names])[1:] if "word" in names else names,
        Column("", grid.values(progress), "count" if grid.is_raw else "number"),
    )


def long_table(grid: Grid, progress: Progress) -> Table:
    """A line for each cell whose count is not zero, row by row."""
    found, size = [], 0
    for rows in progress.each(grid.cells.runs(grid.rows), "Working out the cells"):
        block = grid.cells.rows(rows, progress)[:, grid.columns]
        if (size := size + block.nnz) > MOST_LONG:
            raise UserError(
                f"The matrix has over {MOST_LONG:,} filled cells; choose some words or raise the minimum count."
            )
        block.sort_indices()
        cells = np.repeat(rows, np.diff(block.indptr)), grid.columns[block.indices], block.data
        found.append([each.astype(np.uint32) for each in cells])
    rows, columns, counts = map(np.concatenate, zip(*found, strict=True))
    headings = Column(grid.cells.unit, grid.cells.names, "word" if grid.of_words else "text")
    table = [
        *take(Table(Column("word", grid.corpus.words, "word")), rows).columns,
        *take(Table(headings), columns).columns,
        Column("count", counts, "count"),
    ]
    if not grid.is_raw:
        name = grid.options.weighting.lower().replace("-", "").replace(" ", "_")
        table.append(Column(name, grid.weigh(counts, rows, columns), "number", grid.options.weighting))
    return Table(*table)


def _summary(grid: Grid, options: GridOptions) -> str:
    def some(n: int, total: int, noun: str) -> str:
        return f"{n:,} of " * (n < total) + counted(total, noun)

    rows = some(len(grid.rows), len(grid.corpus.words), "word")
    text = f"{rows} by {some(len(grid.columns), len(grid.cells.names), grid.cells.unit)}"
    if grid.of_words:
        shared = grid.parts if options.span == "document" else None
        text += f", in the same {shared.unit}" if shared else f", in a window of {options.window}"
    for lines, by in (("rows", options.rows_by), ("columns", options.columns_by)):
        text += f"; {lines} sorted by “{by}”" if by else ""
    return text + "."
