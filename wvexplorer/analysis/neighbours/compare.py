"""One word's neighbours in several models, and in rows of plain counts, side by side."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from wvexplorer.analysis.evidence import RULE, EvidenceOptions, named_cautions, neighbours_of, ranking_method, shrinkage
from wvexplorer.analysis.neighbours.associates import padded
from wvexplorer.analysis.neighbours.sparse_rows import SPARSE_ROWS, sparse_cosines
from wvexplorer.analysis.procedure import procedure
from wvexplorer.base.errors import UnknownWord, UserError
from wvexplorer.base.io.table_files import distinct_names
from wvexplorer.base.options import MIN_COUNT, WINDOW, WORD_LIMIT, option
from wvexplorer.base.progress import Progress
from wvexplorer.base.spelling import unknown_word
from wvexplorer.base.table import Column, Result, Table
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.vectors.arithmetic import best
from wvexplorer.vectors.embedding import Embedding
from wvexplorer.vectors.pairing import counterpart, keeps_case

_COSINE = "Comparable only within a column."
Ranked = list[tuple[str, float]]


@dataclass(frozen=True)
class CompareOptions(EvidenceOptions):
    n: int = option(10, "Words", "How many neighbours to list in each column.", phrase=WORD_LIMIT, low=1, high=1000)
    rows: tuple[str, ...] = option(
        (),
        "Sparse rows",
        f"Columns from the corpus itself: {', '.join(SPARSE_ROWS)}.",
        phrase="further columns from the corpus’s own counts ({})",
    )
    window: int = option(
        5,
        "Window",
        "For PPMI and counts by context: words on each side.",
        phrase=WINDOW,
        low=1,
        high=100,
        advanced=True,
    )
    min_count: int = option(
        5,
        "Minimum count",
        "For the columns of counts: rarer words are left out.",
        phrase=MIN_COUNT,
        low=1,
        advanced=True,
    )


@dataclass(frozen=True, eq=False, kw_only=True)
class Comparison(Result):
    lists: Table  # the table without its flags: words and cosines for each source
    only_once: frozenset[str]  # the words that just one source lists


@dataclass(frozen=True)
class _Source:
    name: str
    heading: str
    rank: Callable[[], Ranked]
    knows: Callable[[str], bool]


def _sparse_source(corpus: Corpus, kind: str, word: str, options: CompareOptions, progress: Progress) -> _Source:
    if kind not in SPARSE_ROWS:
        raise UserError(f"There are no “{kind}” rows; choose from {', '.join(SPARSE_ROWS)}.")
    size = int(np.count_nonzero(corpus.frequencies >= options.min_count))

    def rank() -> Ranked:
        if (row := corpus.find(word)) is None:
            raise unknown_word(word, "does not occur in the texts", corpus.words)
        if row >= size:
            raise UnknownWord(f"“{word}” has under {options.min_count:,} uses; lower “Minimum count”.", word)
        cosines = sparse_cosines(corpus, kind, row, options.window, options.min_count, progress)
        if not cosines[row]:
            cause = "is in every document" if kind == "tfidf" else "has no context that counts"
            raise UnknownWord(f"“{word}” {cause}, so its row is all zeros; try another word.", word)
        scores = cosines if options.pure else cosines * shrinkage(corpus.frequencies[:size])
        rows = best(scores, options.n, (cosines > 0) & (np.arange(size) != row))
        return [(corpus.words[each], float(cosines[each])) for each in rows.tolist()]

    def knows(other: str) -> bool:
        return (row := corpus.find(other)) is not None and row < size

    return _Source(f"{SPARSE_ROWS[kind]} in {corpus.name}", SPARSE_ROWS[kind], rank, knows)


def short_names(models: Sequence[Embedding]) -> list[str]:
    """What tells each model from the others: the one or two settings that differ, or else the end of its name."""
    settings = [model.provenance.get("settings", {}) for model in models]
    varied = [name for name in settings[0] if any(each.get(name) != settings[0][name] for each in settings)]
    labels = [", ".join(f"{name.replace('_', ' ')} {each.get(name, 'unused')}" for name in varied) for each in settings]
    origins = {str((model.provenance.get("corpus"), model.provenance.get("derived"))) for model in models}
    if all(settings) and len(origins) == 1 and 0 < len(varied) <= 2 and len(set(labels)) == len(models):
        return [label.capitalize() for label in labels]
    names = [model.name.split(", ") for model in models]
    while all(len(parts) > 1 and parts[0] == names[0][0] for parts in names):
        names = [parts[1:] for parts in names]
    return [", ".join(parts) for parts in names]


@procedure(ranking_method)
def compare_neighbours(
    models: Sequence[Embedding],
    word: str,
    corpus: Corpus | None = None,
    options: CompareOptions | None = None,
    *,
    progress: Progress | None = None,
) -> Comparison:
    """A column of neighbours for each model and each kind of sparse rows. One that lacks the word stays empty."""
    options, progress, word = options or CompareOptions(), progress or Progress(), word.strip()

    cased = all(map(keeps_case, models)) and not (corpus and options.rows and not keeps_case(corpus))
    first_to_know = next((model for model in models if word in model.index), None)

    def dense(model: Embedding, heading: str) -> _Source:
        def rank() -> Ranked:
            if first_to_know and word in model and counterpart(first_to_know, model)(word) is None:
                raise unknown_word(word, "is in this model only in another form", model.words)
            return neighbours_of(model, word, options.n, options.pure)

        return _Source(model.name, heading, rank, (model.index if cased else model).__contains__)

    sources = list(map(dense, models, short_names(models))) if models else []
    if options.rows:
        if corpus is None:
            raise UserError("Rows of counts need texts; give a corpus as well.")
        sources += [_sparse_source(corpus, kind.lower(), word, options, progress) for kind in options.rows]
    if not sources:
        raise UserError("There is nothing to compare; choose at least one column.")
    headings, lists, problems = distinct_names(source.heading for source in sources), [], {}
    for heading, source in zip(headings, sources, strict=True):
        progress.check()
        try:
            lists.append(source.rank())
        except UnknownWord as problem:
            lists.append([])
            problems[heading] = problem
    if len(problems) == len(sources):
        raise problems[headings[0]]

    key: Callable[[str], str] = str if cased else str.casefold  # “Bill” is no “bill”, unless one source cannot tell
    listed = {h: {key(w) for w, _ in each} for h, each in zip(headings, lists, strict=True) if h not in problems}
    times = Counter(each for words in listed.values() for each in words)
    only_once = frozenset(w for each in lists for w, _ in each if times[key(w)] == 1 and len(listed) > 1)
    notes = [f"{heading}: {problem}" for heading, problem in problems.items()] + named_cautions(models)
    answering = [source for heading, source in zip(headings, sources, strict=True) if heading in listed]
    if absent := sum(not all(source.knows(each) for source in answering) for each in only_once):
        notes.append(f"Of the words that only one column lists, another's vocabulary lacks {absent:,}.")
    columns = []
    for heading, source, ranked in zip(headings, sources, lists, strict=True):
        words, cosines = [each for each, _ in ranked], np.array([cosine for _, cosine in ranked], np.float32)
        columns += [
            Column(heading, words, "word", heading, source.name),
            Column(f"{heading}: cosine", cosines, "number", "Cosine", _COSINE, bar=len(sources) <= 3),
            Column(f"{heading}: only here", [each in only_once for each in words], "flag"),
        ]
    columns = [padded(column, max(map(len, lists))) for column in columns]
    first, *others = listed
    shares = ", ".join(f"{len(listed[first] & listed[other]):,} with “{other}”" for other in others)
    overlap = f"Of its {len(listed[first]):,} neighbours, “{first}” shares {shares}."
    if not others:
        overlap = "Add another column to see where they differ."
    weighed = not options.pure and (options.rows or any(model.counts is not None for model in models))
    return Comparison(
        title=f"Neighbours of “{word}”, side by side",
        table=Table(*columns),
        summary=f"{overlap} The order is by {RULE}." if weighed else overlap,
        notes=tuple(notes),
        lists=Table(*(column for column in columns if column.kind != "flag")),
        only_once=only_once,
    )
