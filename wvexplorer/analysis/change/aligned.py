"""Rank words by a model of each side, aligned with each other: two groups' own, or two finished ones."""

import hashlib
import json
from collections.abc import Iterable, Sequence

import numpy as np

from wvexplorer.analysis.change.drift import usual
from wvexplorer.analysis.change.measures import (
    ALIGNMENT_METHOD,
    FEWEST_WORDS,
    MEASURES,
    Measured,
    measure,
    overlap_size,
    shared_rows,
)
from wvexplorer.analysis.change.periods import period_texts
from wvexplorer.analysis.change.permutation_test import (
    FEWEST_DOCUMENTS,
    benjamini_hochberg,
    corroborated,
    judge,
    shuffled_labels,
)
from wvexplorer.analysis.change.ranking_options import Change, ChangeOptions, MeasureOptions, sizes_of
from wvexplorer.analysis.change.sizes import left_out, two_groups
from wvexplorer.analysis.change.survey import Verdicts
from wvexplorer.analysis.compare.sides import REST, Comparison, SideOptions, comparison
from wvexplorer.analysis.evidence import ranking_method
from wvexplorer.analysis.parts_of_speech import tagged_words
from wvexplorer.analysis.procedure import procedure
from wvexplorer.analysis.slices import train_slice
from wvexplorer.base.cache import Arrays, Cache, as_array, from_array
from wvexplorer.base.compute.threads import cores, in_parallel, single_threaded_blas
from wvexplorer.base.errors import UserError
from wvexplorer.base.progress import Progress
from wvexplorer.base.table import Advice, Column, Table
from wvexplorer.base.wording import listed
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.extent import Extent
from wvexplorer.corpus.groups import GroupOptions
from wvexplorer.training.defaults import resolve
from wvexplorer.training.plan import SMALL_CORPUS
from wvexplorer.training.settings import Settings
from wvexplorer.vectors.embedding import Embedding

FORMAT = (2, "1.0.0")  # of the arrays that `measure_groups` gives, and the release since which they come out alike
_KEYED = ("min_count", "max_words", "algorithm", "window", "shuffles")  # what the arrays depend on
_DIMENSIONS = 60
_SIDE_BY_SIDE_TOKENS = 40_000_000  # the most in all the shuffles that run at once, to spare memory


def aligned_pair(corpus: Corpus, groups: GroupOptions, sides: SideOptions) -> GroupOptions:
    """The two groups that each get a model."""
    if not (sides.group or sides.against):
        return two_groups(corpus, groups)
    labels = comparison(corpus, groups, sides).labels
    if REST in labels:
        raise UserError("Aligned models compare two groups; name the other, or rank by the contexts.")
    return groups.replace(groups=tuple(labels))


def cached_measures(
    corpus: Corpus, pair: GroupOptions, options: ChangeOptions, together: str = "", *, cache: Cache, progress: Progress
) -> Arrays:
    """`measure_groups`, which is the same whatever the measure and the level."""
    options, texts = options.resolved(), [part.hash for part in period_texts(corpus, pair).values()]
    facts = [
        *FORMAT,
        texts,
        pair.seed,
        {"measure": None} | {name: getattr(options, name) for name in _KEYED} | {"level": None},
    ]
    if not corpus.options.lowercase or corpus.options.unit != "form":
        facts.append("exact pairs")  # release 1.0 stored rankings of such texts in which different words were paired
    compared = comparison(corpus, pair, SideOptions(together=together))
    units = _units(compared, period_texts(corpus, pair).values())
    if any(side.unit for side in compared.sides):
        facts.append(hashlib.sha256(units.tobytes()).hexdigest())
    key = "change/" + hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:20]
    return cache.get(corpus, key, lambda: measure_groups(corpus, pair, units, options, progress), progress)


def _units(compared: Comparison, parts: Iterable[Corpus]) -> np.ndarray:
    """Of the documents of both parts. The shuffles deal out whole units."""
    found = []
    for number, (side, part) in enumerate(zip(compared.sides, parts, strict=False)):
        by_row = np.zeros(side.corpus.extent.rows.max() + 1, np.int64)
        by_row[side.corpus.extent.rows] = side.units
        found.append(2 * by_row[part.extent.rows] + number)
    return np.concatenate(found)


def measure_groups(
    corpus: Corpus, pair: GroupOptions, units: np.ndarray, options: ChangeOptions, progress: Progress
) -> Arrays:
    """The long part: train on both groups and on every shuffle. In each array of runs, row 0 is the true split."""
    assert options.algorithm and options.shuffles  # resolved
    first, second = period_texts(corpus, pair).values()
    frequent = [part.terms[part.frequencies >= options.min_count] for part in (first, second)]
    known = len(np.intersect1d(frequent[0], frequent[1]))
    too_little = UserError(
        f"“{pair.groups[0]}” and “{pair.groups[1]}” share fewer than {FEWEST_WORDS} words with {options.min_count} "
        "uses on each side; compare larger groups, or lower the minimum count."
    )
    if known < FEWEST_WORDS:
        raise too_little
    # With nearly as many dimensions as words, a rotation could line up anything.
    sized = {"dim": int(np.clip(known // 4, 4, _DIMENSIONS)), "min_count": options.min_count, "seed": pair.seed}
    settings = Settings(options.algorithm, window=options.window, max_words=2 * options.max_words).replace(**sized)
    tokens = (first.n_tokens + second.n_tokens) // 2
    if options.algorithm == "svd":  # as measured on planted changes, whatever suits neighbours best
        settings = settings.replace(vectors="target", sample=resolve(Settings(), tokens).sample, singular_exponent=1.0)
    settings = resolve(settings, tokens)

    fields = (
        np.append(getattr(first.extent, f), getattr(second.extent, f)) for f in ("rows", "starts", "ends", "parts")
    )
    pool = Corpus(corpus.store, corpus.lexicon, Extent(*fields), corpus.name)
    in_first = np.arange(pool.n_documents) < first.n_documents
    _, firsts, document = np.unique(units, return_index=True, return_inverse=True)
    lengths = np.bincount(document, pool.document_lengths)
    shuffles = shuffled_labels(lengths, in_first[firsts], options.shuffles, pair.seed)
    together = max(1, min(cores(), 4, _SIDE_BY_SIDE_TOKENS // pool.n_tokens))

    def run(labels: np.ndarray) -> tuple[Measured, np.ndarray] | None:
        a, b = (train_slice(pool.select(x), settings, progress.part(), cores() // together) for x in (labels, ~labels))
        if a is None or b is None or a.counts is None or b.counts is None:
            return None
        rows = shared_rows(a, b, options.min_count, options.max_words)
        if len(rows) < FEWEST_WORDS:
            return None
        return measure(a, b, rows, progress), np.stack([a.counts[rows[:, 0]], b.counts[rows[:, 1]]], axis=1)

    progress.stage("Training on both groups, then on shuffled ones", 1 + len(shuffles))
    width = int((pool.frequencies >= 2 * options.min_count).sum())
    arrays = {name: np.full((1 + len(shuffles), width), np.nan, np.float32) for name in (*MEASURES, "uses")}
    with single_threaded_blas():
        for number, outcome in enumerate(
            in_parallel(run, [in_first, *(each[document] for each in shuffles)], together)
        ):
            progress.advance()
            if outcome is None:
                if number:
                    continue
                raise too_little
            found, counts = outcome
            places = np.array([pool.index[word] for word in found.words])
            for name, values in (
                ("cosine", found.cosine),
                ("overlap", found.overlap),
                ("uses", 2 / (1 / counts).sum(1)),
            ):
                arrays[name][number, places] = values
            if not number:
                words = as_array(found.words)
                arrays |= {"words": words, "places": places, "counts": counts, "near": found.near}
    return arrays


def rank_groups(
    corpus: Corpus,
    pair: GroupOptions,
    options: ChangeOptions,
    arrays: Arrays,
    named: Sequence[str] | None,
    together: str = "",
) -> Change:
    """The quick part: from what `measure_groups` gave to a table."""
    parts, places, words = period_texts(corpus, pair), arrays["places"], from_array(arrays["words"])
    (first, second), distances = parts, 1 - arrays[measure := options.measure or "cosine"]
    shuffles = int(np.isfinite(distances[1:]).any(axis=1).sum())
    sizes = sizes_of([(part.n_tokens, part.n_documents) for part in parts.values()])
    notes, shown = list(left_out(corpus, pair)), tagged_words(corpus, options.tag)[[corpus.index[w] for w in words]]
    compared = comparison(corpus, pair, SideOptions(together=together))
    notes += compared.notes
    if named is not None:
        meant = {word: {corpus.words[each] for each in corpus.find_all(word)}.intersection(words) for word in named}
        shown = shown & np.isin(words, [word for each in meant.values() for word in each])
        if lacking := [word for word in meant if not meant[word]]:
            notes.append(f"Too few uses to be ranked: {listed(lacking, 12)}.")
    if shuffles:
        judged = judge(distances, arrays["uses"])
        if options.measure == "overlap":
            judged = corroborated(judged, judge(1 - arrays["cosine"], arrays["uses"]), arrays["uses"])
        score, expected, p = (each[places] for each in (judged.score, 1 - judged.expected, judged.p))
        q = benjamini_hochberg(np.where(shown, p, np.nan))
        summary = (
            f"{(q <= options.level).sum():,} of {shown.sum():,} words differ significantly ({sizes}). The score is how "
            f"many standard deviations a word differs more than in {shuffles} shuffles of the documents' labels."
        )
        if (needed := int(np.ceil(judged.floor * shown.sum() / options.level))) > 1:
            notes += [
                f"With {shuffles} shuffles, words can pass only {needed} or more at a time.",
                Advice("Use more shuffles."),
            ]
    else:
        score, (expected, p, q) = distances[0, places], np.full((3, len(words)), np.nan)
        summary = f"The score is 1 minus a word's {MEASURES[measure].lower()} ({sizes})."
        notes.append(
            f"There are too few documents to shuffle (at least {FEWEST_DOCUMENTS} on each side, and more for more "
            "shuffles), so no word can be shown to be significant, and rare words come first largely by chance."
        )
    if min(part.n_tokens for part in parts.values()) < SMALL_CORPUS:
        notes.append("With so little text on one side, only large changes in frequent words can be found.")
    if len(words) == options.max_words:
        notes.append(f"Only the {len(words):,} most frequent words are ranked.")

    verdicts = Verdicts(score[shown], p[shown], q[shown])
    order = np.flatnonzero(shown)[verdicts.order]
    found = Measured(words, arrays["cosine"][0, places], arrays["overlap"][0, places], arrays["near"])
    table = _table(
        found,
        order,
        (first, second),
        arrays["counts"].T,
        Column("score", score[order], "number", digits=1 if shuffles else 3),
        verdicts.significant(options.level),
        Column("control", expected[order], "number", digits=2, help="The measure as expected under shuffled labels."),
        *verdicts.columns(),
    )
    return Change(
        title=f"Words that differ between {first} and {second}",
        table=table,
        summary=summary,
        notes=tuple(notes),
        sides=(first, second),
        measure=measure,
        controlled=bool(shuffles),
        compared=compared,
    )


@procedure(
    ALIGNMENT_METHOD,
    "Where counts were known, distances were reduced by their median at each frequency.",
    ranking_method,
)
def model_change(
    first: Embedding, second: Embedding, options: MeasureOptions | None = None, *, progress: Progress | None = None
) -> Change:
    """Rank the words of two finished models. There are no documents to shuffle, and so no significance."""
    options, progress = options or MeasureOptions(), progress or Progress()
    progress.stage("Comparing the models")
    rows = shared_rows(first, second, options.min_count, options.max_words)
    if len(rows) < FEWEST_WORDS:
        raise UserError(
            f"These models share fewer than {FEWEST_WORDS} words with {options.min_count} uses or more; "
            "choose other models, or lower the minimum count."
        )
    found = measure(first, second, rows, progress)
    score, sides = 1 - getattr(found, options.measure), (first.name, second.name)
    counts = [None if model.counts is None else model.counts[rows[:, i]] for i, model in enumerate((first, second))]
    notes, meaning = ["Two finished models allow no test of significance."], ": 0 means no difference"
    if counts[0] is None or counts[1] is None:
        notes.append("Without counts of the words, nothing allows for rare ones differing more by chance alone.")
    else:
        score = score - usual(score, 2 / (1 / counts[0] + 1 / counts[1]), np.ones(len(rows), bool))
        meaning = ", less the usual for words of its frequency"
    order = np.argsort(-score, kind="stable")
    if len(rows) == options.max_words:
        notes.append(f"Only the {len(rows):,} most frequent shared words are ranked.")
    return Change(
        title=f"Words that differ between “{first.name}” and “{second.name}”",
        table=_table(found, order, ("first", "second"), counts, Column("score", score[order], "number")),
        summary=f"The score is 1 minus a word's {MEASURES[options.measure].lower()}{meaning}.",
        notes=tuple(notes),
        sides=sides,
        measure=options.measure,
        controlled=False,
    )


def _table(
    found: Measured,
    order: np.ndarray,
    sides: tuple[str, str],
    counts: Sequence[np.ndarray | None] | np.ndarray,
    *judging: Column,
) -> Table:
    """`judging` is the score, its verdict and then their details, all in `order` already."""
    words, names = np.array(found.words, object), list(zip(("first", "second"), sides, strict=True))
    k = overlap_size(len(words))
    return Table(
        Column("word", words[order].tolist(), "word"),
        *judging[:2],
        Column("cosine", found.cosine[order], "number", digits=2, help="Between the word's two vectors, once aligned."),
        Column(
            "overlap", found.overlap[order], "percent", help=f"The share of its {k} nearest words that both sides have."
        ),
        *judging[2:],
        *(
            Column(f"count_{name}", each[order], "count", f"Uses, {side}")
            for (name, side), each in zip(names, counts, strict=True)
            if each is not None
        ),
        *(
            Column(f"near_{name}", list(map(", ".join, words[found.near[order, i]].tolist())), label=f"Near it, {side}")
            for i, (name, side) in enumerate(names)
        ),
    )
