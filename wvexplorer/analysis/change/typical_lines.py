"""The few lines that best show how a word's uses differ between sides."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from wvexplorer.analysis.change.contexts import REACH, Placer, own_model, sampled
from wvexplorer.analysis.change.design import PASSAGE
from wvexplorer.analysis.compare.sides import Comparison, SideOptions, comparison, idle_groups
from wvexplorer.analysis.compare.uses import find_uses
from wvexplorer.analysis.procedure import procedure
from wvexplorer.analysis.texts.concordance import QueryOptions
from wvexplorer.analysis.texts.sources import Line, one_from_each, quoted_lines
from wvexplorer.base.compute.arrays import unique
from wvexplorer.base.errors import UserError
from wvexplorer.base.progress import Progress
from wvexplorer.base.table import Column, Result, Table
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.groups import GroupOptions
from wvexplorer.corpus.search import Hits
from wvexplorer.vectors.arithmetic import unit_rows
from wvexplorer.vectors.embedding import Embedding

_LINES = 8  # for each side
_MOST_USES = 3000  # that are looked at, on each side


@dataclass(frozen=True, eq=False, kw_only=True)
class TypicalLines(Result):
    lines: dict[str, list[Line]]  # by side
    uses: dict[str, int]


@procedure(
    "The lines quoted are those whose contexts lay most nearly the way in which each group departed from the others, "
    "each from another document where possible.",
    idle=idle_groups,
)
def typical_lines(
    corpus: Corpus,
    query: str,
    groups: GroupOptions | None = None,
    sides: SideOptions | None = None,
    reference: Corpus | None = None,
    model: Embedding | None = None,
    options: QueryOptions | None = None,
    *,
    progress: Progress | None = None,
) -> TypicalLines:
    """For each side, the lines most typical of how it uses a word, phrase or list otherwise than the others do."""
    progress = progress or Progress()
    compared = comparison(corpus, groups, sides, reference, progress)
    return lines_of(compared, query, (options or QueryOptions()).match, model, progress)


def lines_of(compared: Comparison, query: str, match: str, model: Embedding | None, progress: Progress) -> TypicalLines:
    uses, corpora = find_uses(compared, query, match, progress), [side.corpus for side in compared.sides]
    if model is None:
        with suppress(UserError):  # too little text to learn from, and so to choose among
            model = own_model(corpora[0], progress)
    rows = typical_rows(corpora, uses.hits, model, _LINES, progress)
    lines = {
        side.label: quoted_lines(side.corpus, hits.take(own))
        for side, hits, own in zip(compared.sides, uses.hits, rows, strict=True)
    }
    every = [line for each in lines.values() for line in each]
    table = Table(
        Column("group", [label for label, each in lines.items() for _ in each]),
        Column("date", [line.date for line in every]),
        Column("document", [line.document for line in every]),
        Column("left", [line.left.strip() for line in every], align="right"),
        Column("word", [line.word for line in every], "word", align="centre"),
        Column("right", [line.right.strip() for line in every]),
    )
    return TypicalLines(
        title=f"Typical lines of {uses.title}, {compared.title}",
        table=table,
        summary="These lines show each side at its most different; read the concordance for the full range.",
        notes=uses.notes,
        lines=lines,
        uses=dict(zip(compared.labels, map(len, uses.hits), strict=True)),
    )


def typical_rows(
    corpora: Sequence[Corpus], sides: Sequence[Hits], model: Embedding | None, n: int, progress: Progress
) -> list[np.ndarray]:
    """For each side's hits, the rows of the `n` most typical. Without a model, they are only spread over documents."""
    kept = [np.flatnonzero(sampled(each.firsts, _MOST_USES / max(len(each), 1))) for each in sides]
    hits = [each.take(rows) for each, rows in zip(sides, kept, strict=True)]
    scores = [np.random.default_rng(0).random(len(each)) for each in hits]
    if model is not None:
        placer = Placer(corpora[0], model, REACH, progress)
        contexts = [placer.space(corpus).each_use(corpus, each) for corpus, each in zip(corpora, hits, strict=True)]
        means = {i: each.mean(axis=0) for i, each in enumerate(contexts) if len(each)}
        for i in means:
            others = np.mean([mean for j, mean in means.items() if j != i] or [0], axis=0)
            scores[i] = _typicality(contexts[i], hits[i], others)
    return [rows[one_from_each(own, each.documents, n)] for rows, own, each in zip(kept, scores, hits, strict=True)]


def _typicality(contexts: np.ndarray, hits: Hits, others: np.ndarray) -> np.ndarray:
    """Each use is judged by the other documents' uses, so that no document's own peculiarity makes it typical."""
    sources = hits.documents if len(unique(hits.documents)) > 1 else hits.firsts // PASSAGE
    _, which, counts = np.unique(sources, return_inverse=True, return_counts=True)
    sums = np.zeros((len(counts), contexts.shape[1]), np.float32)
    np.add.at(sums, which, contexts)
    elsewhere = (sums.sum(axis=0) - sums) / np.maximum(len(contexts) - counts, 1)[:, None]
    return np.einsum("ij,ij->i", unit_rows(contexts), unit_rows(elsewhere - others)[which])
