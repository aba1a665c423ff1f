"""A word at a glance: how much it is used, when, beside what, and a few of its lines."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from wvexplorer.analysis.evidence import cautions, neighbours_of
from wvexplorer.analysis.neighbours.associates import other_texts
from wvexplorer.analysis.texts.concordance import Concordance, concordance
from wvexplorer.analysis.texts.frequency import Frequency, FrequencyOptions, frequency
from wvexplorer.analysis.texts.sources import Line, quoted_lines
from wvexplorer.base.errors import UserError
from wvexplorer.base.progress import Progress
from wvexplorer.base.wording import counted
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.filters import as_numbers, is_numeric
from wvexplorer.vectors.embedding import Embedding

_NEIGHBOURS, _LINES = 8, 3


@dataclass(frozen=True)
class Glance:
    uses: str = ""
    trend: Frequency | None = None
    years: tuple[str, str] = ("", "")  # the first and last of the trend
    lines: Mapping[int, Line] = field(default_factory=dict)  # by their row in the word's concordance
    neighbours: tuple[tuple[str, float], ...] = ()
    problem: str = ""  # why a part is missing
    other_model: str = ""  # its name, if it did not learn from these texts
    caution: str = ""  # why the neighbours mean little


def glance(word: str, corpus: Corpus | None, model: Embedding | None, progress: Progress) -> Glance:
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
    lines = _lines(found, None if other else model, progress) if n else {}
    years = set(corpus.metadata["year"].distinct if "year" in corpus.metadata else ()) - {None}
    trend, ends = None, ("", "")
    if len(years) > 1 and is_numeric(years):
        trend = frequency(corpus, word, FrequencyOptions(by="year", period=0), progress=progress)
        ends = str(min(years)), str(max(years))
    uses = f"{counted(n, 'use')} in {counted(int(n_documents), 'document')}"
    return Glance(uses, trend, ends, lines, tuple(neighbours), problem, other, caution)


def _lines(found: Concordance, model: Embedding | None, progress: Progress) -> dict[int, Line]:
    """What is most typical of the early, the middle and the late uses, each from another document where possible."""
    from wvexplorer.analysis.change.typical_lines import typical_rows

    corpus, years = found.corpus, as_numbers(found.corpus.metadata.get("year", ()))
    order = np.arange(len(found.hits)) if years is None else np.argsort(years[found.documents], kind="stable")
    thirds = [each for each in np.array_split(order, _LINES) if len(each)]
    offered = typical_rows([corpus] * len(thirds), list(map(found.hits.take, thirds)), model, _LINES, progress)
    rows: list[int] = []
    for third, best in zip(thirds, offered, strict=True):
        rows.append(min(third[best].tolist(), key=lambda row: found.documents[row] in found.documents[rows]))
    return dict(zip(rows, quoted_lines(corpus, found.hits.take(np.array(rows))), strict=True))
