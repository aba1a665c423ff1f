"""The collocates of a word or field on each side of a comparison, and those that set the sides apart."""

from dataclasses import dataclass, replace

import numpy as np

from wvexplorer.analysis.compare.key_items import KEY_METHOD, Counted, KeyOptions, key_items
from wvexplorer.analysis.compare.rates import TEST_METHOD
from wvexplorer.analysis.compare.sides import Comparison, Side, SideOptions, comparison, idle_groups, together_method
from wvexplorer.analysis.compare.units import Units, passage_notes
from wvexplorer.analysis.compare.uses import find_uses
from wvexplorer.analysis.procedure import procedure
from wvexplorer.analysis.texts.collocates import log_dice
from wvexplorer.analysis.texts.concordance import DIRECTIONS, WindowOptions
from wvexplorer.base.errors import UserError
from wvexplorer.base.progress import Progress
from wvexplorer.base.table import Column, Result, Table
from wvexplorer.base.wording import counted, listed
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.groups import GroupOptions
from wvexplorer.corpus.search import Hits, Search
from wvexplorer.vectors.arithmetic import best

_LISTED, _LEAST = 30, 3  # collocates of each side, and the times that one must occur
_ATTRACTION = 1.5  # times as often near the word as anywhere, to count as a collocate


@dataclass(frozen=True)
class ContrastOptions(KeyOptions, WindowOptions):
    pass


@dataclass(frozen=True, eq=False, kw_only=True)
class CollocateContrast(Result):
    """`table` has the collocates that set a side apart, and `side_by_side` two columns for each side's strongest."""

    query: str
    options: ContrastOptions
    compared: Comparison
    sides: np.ndarray  # of each row of the table
    side_by_side: Table


@procedure(
    f"A side's collocates were the words at least {_ATTRACTION} times as frequent in the windows as in all its text, "
    "ranked by logDice (Rychlý 2008); sides were compared on each one's share of the words in the windows.",
    KEY_METHOD,
    TEST_METHOD,
    together_method,
    idle=idle_groups,
)
def compare_collocates(
    corpus: Corpus,
    query: str,
    groups: GroupOptions | None = None,
    sides: SideOptions | None = None,
    reference: Corpus | None = None,
    options: ContrastOptions | None = None,
    *,
    progress: Progress | None = None,
) -> CollocateContrast:
    """A collocate's count is the number of its concordance lines near the query, in that side's documents."""
    options, progress = options or ContrastOptions(), progress or Progress()
    compared = comparison(corpus, groups, sides, reference, progress)
    uses = find_uses(compared, query, options.match, progress)
    words = list(dict.fromkeys([*corpus.words, *compared.sides[-1].corpus.words]))
    index = {word: i for i, word in enumerate(words)} if reference else corpus.index
    used = [(side, hits) for side, hits in zip(compared.sides, uses.hits, strict=True) if len(hits)]
    units, counts, attracted, columns = [Units.of(side) for side, _ in used], [], [], []
    for each, (side, hits) in zip(progress.each(units, "Finding collocates"), used, strict=True):
        ids = np.arange(len(words)) if side.corpus is corpus else np.array([index[word] for word in side.corpus.words])
        counts.append(_count(each, hits, ids, len(words), options, progress))
        near, anywhere = counts[-1].counts.sum(axis=1), np.zeros(len(words))
        anywhere[ids[: len(side.corpus.terms)]] = side.corpus.frequencies_in(side.documents)
        attracted.append((near >= _LEAST) & (near * side.n_tokens >= _ATTRACTION * anywhere * near.sum()))
        columns += _strongest(side, words, log_dice(np.maximum(near, 1), len(hits), anywhere), attracted[-1])
    lacking = [label for label in compared.labels if label not in [each.label for each in counts if each.lengths.any()]]
    if len(compared.sides) - len(lacking) < 2:
        raise UserError(f"There are no collocates of {uses.title} in {listed(lacking)}; choose a commoner word.")
    kept = [i for i, each in enumerate(counts) if each.label not in lacking]
    found = key_items(
        [counts[i] for i in kept], len(kept), words.__getitem__, options, progress, [attracted[i] for i in kept]
    )
    notes = [*uses.notes, *compared.notes, *passage_notes(units), *found.notes]
    if lacking:
        notes.insert(0, f"It has no collocates in {listed(lacking)}.")
    if not len(found.table):
        notes.insert(0, "No collocate differs by more than chance would explain.")
    rates = {"per_million": "Per million words in the group's windows.", "reference_per_million": "The same elsewhere."}
    return CollocateContrast(
        title=f"Collocates of {uses.title}{':' if len(compared.sides) == 2 else ''} {compared.title}",
        table=Table(*(replace(each, help=rates.get(each.name, each.help)) for each in found.table.columns)),
        summary=f"Within {counted(options.window, 'word')} of {counted(sum(map(len, uses.hits)), 'use')}.",
        notes=tuple(notes),
        query=query,
        options=options,
        compared=compared,
        sides=np.array([compared.labels.index(counts[i].label) for i in kept])[found.sides],
        side_by_side=Table(*columns),
    )


def _count(
    units: Units, hits: Hits, ids: np.ndarray, n_words: int, options: WindowOptions, progress: Progress
) -> Counted:
    """A unit's length is then that of its windows."""
    holding, search = units.holding(hits), Search(units.side.corpus, progress)
    steps = search.window(hits, options.window, DIRECTIONS[options.side])
    counts = units.counts(holding[:0], holding[:0], n_words)
    for _, (which, _, words) in steps:
        counts += units.counts(ids[words], holding[which], n_words)
    return units.counted(counts, counts.sum(axis=0))


def _strongest(side: Side, words: list[str], scores: np.ndarray, allowed: np.ndarray) -> list[Column]:
    rows = best(scores, _LISTED, allowed).tolist()
    blanks = [None] * (_LISTED - len(rows))
    return [
        Column(side.label, [*(words[row] for row in rows), *blanks], "word", side.label),
        Column(f"log_dice_{side.label}", [*scores[rows].tolist(), *blanks], "number", "logDice", digits=1, missing=""),
    ]
