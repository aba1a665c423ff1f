"""Fit a report to A4 paper, for PDF and Word alike. Lengths are in pixels of 1/96 inch."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from wvexplorer.report.document import Block, Picture, Tabular

Measure = Callable[[str, bool], float]  # the width of a table's text, which may be bold
TYPEFACE = "Arial"
SIZES = {"title": 26, "heading": 18, "text": 13, "reference": 13, "caption": 12, "remark": 11, "table": 11}
MARGIN_MM = 18
UPRIGHT, SIDEWAYS = 656, 985  # the widths between the margins
PADDING = 4  # on each side of a cell's text
_TALLEST = 760  # a figure, which leaves room for a heading and a caption
_WHOLE = 150  # text that is no wider is never wrapped
_SLACK = 3  # another program sets the same text a little wider


@dataclass(frozen=True)
class Sheet:
    """Blocks on pages that lie the same way."""

    blocks: list[Block]
    sideways: bool = False


def lay_out(section: Sequence[Block], measure: Measure) -> list[Sheet]:
    """Wide tables lie sideways, and figures never do. No number is broken, and no column is a few letters wide."""
    needs = {i: _Needs.of(block, measure) for i, block in enumerate(section) if isinstance(block, Tabular)}
    sideways = any(each.sideways for each in needs.values())
    blocks: list[Block] = []
    turn = 0  # where the pages turn
    for i, block in enumerate(section):
        if isinstance(block, Picture):
            scale = min(1, UPRIGHT / block.size[0], _TALLEST / block.size[1])
            blocks.append(replace(block, size=(block.size[0] * scale, block.size[1] * scale)))
            turn = len(blocks)
        elif isinstance(block, Tabular):
            blocks += _fitted(block, needs[i], SIDEWAYS if sideways else UPRIGHT)
        else:
            blocks.append(block)
    sheets = [Sheet(blocks[:turn]), Sheet(blocks[turn:], True)] if sideways else [Sheet(blocks)]
    return [sheet for sheet in sheets if sheet.blocks]


def stays_with_next(row: int, count: int) -> bool:
    """Of a table's rows, the headings being row 0: no page has only one or two of them."""
    return row < count and (row < 3 or row > count - 3)


@dataclass(frozen=True)
class _Needs:
    """The widths of a table's columns."""

    least: list[float]
    cells: list[float]  # with each cell on one line
    most: list[float]  # and each heading too
    sideways: bool

    @classmethod
    def of(cls, table: Tabular, measure: Measure) -> "_Needs":
        least, cells, most, around = [], [], [], 2 * PADDING + _SLACK
        for heading, *texts in zip(table.headings, *table.rows, strict=True):
            widest = max(measure(text, False) for text in set(texts)) + around
            word = max((measure(word, True) for word in heading.split()), default=0) + around
            title = measure(heading, True) + around
            least.append(min(_WHOLE, max(widest, word, title / 3)))
            cells.append(max(least[-1], widest))
            most.append(max(cells[-1], title))
        concordance = "centre" in table.alignments  # whose lines are read down the middle
        return cls(least, cells, most, sum(cells if concordance else least) > UPRIGHT)


def _fitted(table: Tabular, needs: _Needs, room: int) -> Iterator[Tabular]:
    """Columns that do not fit go on in another table of about the same width, which repeats the first."""
    first, rest = needs.least[0], sum(needs.least[1:])
    parts, even = [[0]], rest / math.ceil(rest / (room - first) or 1)
    for i in range(1, len(table.headings)):
        taken = sum(needs.least[each] for each in parts[-1][1:])
        if taken >= even or first + taken + needs.least[i] > room:
            parts.append([0])
        parts[-1].append(i)
    for columns in parts:
        widths = [needs.least[i] for i in columns]
        for wanted in (needs.cells, needs.most):
            lacks = [wanted[i] - width for i, width in zip(columns, widths, strict=True)]
            share = min(1, (room - sum(widths)) / (sum(lacks) or 1))
            widths = [width + share * lack for width, lack in zip(widths, lacks, strict=True)]
        yield Tabular(
            replace(table.caption, continued=columns is not parts[0]),
            [table.headings[i] for i in columns],
            [table.alignments[i] for i in columns],
            [[row[i] for i in columns] for row in table.rows],
            [int(width) for width in widths],
        )
