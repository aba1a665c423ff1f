"""A word at a glance: how much it is used, when, beside what, and a few of its lines."""

import re
from dataclasses import dataclass

import numpy as np

from wvexplorer.analysis.evidence import cautions, neighbours_of
from wvexplorer.analysis.neighbours.associates import other_texts
from wvexplorer.analysis.texts.concordance import Concordance, concordance
from wvexplorer.analysis.texts.frequency import Frequency, FrequencyOptions, frequency
from wvexplorer.base.errors import UserError
from wvexplorer.base.progress import Progress
from wvexplorer.base.wording import counted
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.filters import is_numeric
from wvexplorer.vectors.embedding import Embedding

_NEIGHBOURS, _LINES = 8, 3


@dataclass(frozen=True)
class Line:
    row: int  # in the word's concordance
    document: str
    left: str
    word: str
    right: str


@dataclass(frozen=True)
class Glance:
    uses: str = ""
    trend: Frequency | None = None
    years: tuple[str, str] = ("", "")  # the first and last of the trend
    lines: tuple[Line, ...] = ()
    neighbours: tuple[tuple[str, float], ...] = ()
    problem: str = ""  # why a part is missing
    other_model: str = ""  # its name, if it did not learn from these texts
    caution: str = ""  # why the neighbours mean little


def glance(word: str, corpus: Corpus | None, model: Embedding | None, progress: Progress) -> Glance:
    """The lines come from the early, middle and late uses."""
    problem, caution, neighbours = "", "", []
    other = model.name if model is not None and corpus is not None and other_texts(model, corpus) else ""
    try:
        if model is not None:
            neighbours, caution = neighbours_of(model, word, _NEIGHBOURS), " ".join(cautions(model))
    except UserError as error:
        problem = f"The model “{other}”, which comes from other texts, lacks this word." if other else str(error)
    try:
        found = None if corpus is None else concordance(corpus, word, progress=progress)
    except UserError as error:
        found, problem = None, problem or str(error)
    if corpus is None or found is None:
        return Glance(neighbours=tuple(neighbours), problem=problem, other_model=other, caution=caution)
    n, n_documents = len(found.hits), np.count_nonzero(np.bincount(found.documents))
    rows = sorted({(2 * i + 1) * n // (2 * _LINES) for i in range(_LINES if n else 0)})
    lines = tuple(_line(found, row) for row in rows)
    years = set(corpus.metadata.get("year", ())) - {None}
    trend, ends = None, ("", "")
    if len(years) > 1 and is_numeric(years):
        trend = frequency(corpus, word, FrequencyOptions(by="year", period=0), progress=progress)
        ends = str(min(years)), str(max(years))
    uses = f"{counted(n, 'use')} in {counted(int(n_documents), 'document')}"
    return Glance(uses, trend, ends, lines, tuple(neighbours), problem, other, caution)


def _line(found: Concordance, row: int) -> Line:
    """Its parts keep the spaces between them, which not every script has."""
    text, start, end = found.around(row, 80)
    parts = (re.sub(r"\s+", " ", part) for part in (text[:start], text[start:end], text[end:]))
    return Line(row, found.table.columns[0].text(row), *parts)
