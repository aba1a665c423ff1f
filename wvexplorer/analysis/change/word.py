"""A word or a list through the periods or groups of a corpus."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from wvexplorer.analysis.change.design import context_method
from wvexplorer.analysis.change.measures import ALIGNMENT_METHOD, FEWEST_WORDS, procrustes, shared_rows, well_known
from wvexplorer.analysis.change.periods import (
    SLICE_ALGORITHMS,
    SLICE_SETTINGS,
    is_plain,
    model_periods,
    period_models,
    period_texts,
    placed_models,
)
from wvexplorer.analysis.change.sizes import left_out
from wvexplorer.analysis.compare.sides import Comparison, Side, SideOptions, comparison, idle_groups
from wvexplorer.analysis.evidence import EvidenceOptions, ranking_method, weighted
from wvexplorer.analysis.maps.pca import principal_components
from wvexplorer.analysis.procedure import procedure
from wvexplorer.base.cache import NO_PROJECT, Cache
from wvexplorer.base.errors import UnknownWord, UserError
from wvexplorer.base.io.word_lists import list_entries
from wvexplorer.base.options import option
from wvexplorer.base.progress import Progress
from wvexplorer.base.spelling import found_words, unknown_word
from wvexplorer.base.table import MISSING, Column, Result, Table
from wvexplorer.base.wording import listed
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.groups import GroupOptions, group_column, group_documents, is_ordered
from wvexplorer.training.plan import SMALL_CORPUS
from wvexplorer.training.settings import Settings
from wvexplorer.vectors.arithmetic import best, unit_rows
from wvexplorer.vectors.embedding import Embedding

_ANCHORS = 5000  # the most frequent shared words decide an alignment
_MAPPED = 30  # neighbours in all
_MOST_FOLLOWED = 12
_PLACED = "contexts"
_FEWEST, _FEWEST_PLACED = 20, 10  # uses


@dataclass(frozen=True)
class WordChangeOptions(EvidenceOptions):
    compare_with: tuple[str, ...] = option(
        (),
        "Similarity to",
        "Words to follow over time. Left empty, they are its earliest and latest neighbours.",
        phrase="the comparison words {}",
    )
    n: int = option(
        8,
        "Neighbours",
        "How many to list for each period.",
        phrase="{} neighbour{s} for each period",
        low=1,
        high=50,
        advanced=True,
    )
    min_count: int | None = option(
        None,
        "Minimum count",
        f"With fewer uses in a period, a word reads “no data”. Left empty: {_FEWEST_PLACED}, or {_FEWEST} to train on.",
        phrase="only the periods with at least {} uses of the word",
        low=5,
        high=10**6,
        advanced=True,
    )
    algorithm: str = option(
        _PLACED,
        "Method",
        "Placing the uses in one model needs few of them and no training. The others train a model for each group.",
        phrase="",
        choices={_PLACED: "Contexts in one model", **SLICE_ALGORITHMS},
        advanced=True,
    )

    def settings(self, groups: GroupOptions) -> Settings | None:
        """If models are trained. One seed serves the sampling and the training, as it does in the ranking."""
        return None if self.algorithm == _PLACED else SLICE_SETTINGS.replace(algorithm=self.algorithm, seed=groups.seed)


@dataclass(frozen=True, eq=False)
class WordPath:
    """The word in each period that has data, and then its neighbours."""

    points: np.ndarray
    labels: tuple[str, ...]
    periods: tuple[int, ...]  # of each point; for a neighbour, where it is nearest
    stops: int  # how many of the points are the word itself


@dataclass(frozen=True, eq=False, kw_only=True)
class WordChange(Result):
    word: str
    by: str
    periods: tuple[str, ...]
    ordered: bool
    similarities: dict[str, np.ndarray]  # to each followed word, by period
    path: WordPath
    compared: Comparison | None = None  # the texts of each period, where there are any


@dataclass(frozen=True, eq=False)
class _Periods:
    """What is known of each period or group, from texts or from finished models."""

    by: str
    ordered: bool
    tokens: Mapping[str, float]
    models: dict[str, Embedding]  # of those that have one
    spelling: Callable[[str], str]  # of a typed word; raises `UnknownWord`
    count: Callable[[str, str], float]  # of a word, given the label first
    notes: tuple[str, ...]
    placed: bool = False  # whether the models are one, but for the word itself


@procedure(
    lambda given: context_method(given) if given["algorithm"] == _PLACED else ALIGNMENT_METHOD,
    ranking_method,
    idle=lambda given: set(idle_groups(given)) - ({"seed"} if given["algorithm"] != _PLACED else set()),
    period_models=lambda given: given["options"].settings(given["groups"]),
)
def word_change(
    corpus: Corpus,
    word: str,
    groups: GroupOptions | None = None,
    options: WordChangeOptions | None = None,
    sides: SideOptions | None = None,
    reference: Corpus | None = None,
    model: Embedding | None = None,
    *,
    cache: Cache = NO_PROJECT,
    progress: Progress | None = None,
) -> WordChange:
    """A word's frequency, neighbours and similarity to other words in each period, and its path among them.

    Several words between commas stand for the mean of their vectors.
    """
    groups, options, progress = groups or GroupOptions(), options or WordChangeOptions(), progress or Progress()
    plain, spelling = (
        is_plain(sides, reference),
        partial(_spelling, [corpus, reference] if reference is not None else [corpus]),
    )
    words, _ = found_words(word, spelling)  # a mistake shows before any training
    if plain:
        texts = tuple(Side(label, corpus, documents) for label, documents in group_documents(corpus, groups).items())
    else:
        texts = comparison(corpus, groups, sides, reference).sides
    by = group_column(corpus, groups) if reference is None else "corpus"
    compared = Comparison(texts, by, plain and is_ordered(corpus, groups))
    notes = left_out(corpus, groups) if reference is None else ()
    if settings := options.settings(groups):
        if model is not None:
            raise UserError("A model for each group is trained on its texts; leave out the method or the model.")
        parts = period_texts(corpus, groups, sides, reference)
        models = period_models(corpus, groups, settings, progress, sides=sides, reference=reference, cache=cache)
        tokens = {label: part.n_tokens for label, part in parts.items()}
        counts = {(label, each): part.counts.get(each, 0) for label, part in parts.items() for each in words}
    else:
        tokens = {side.label: side.n_tokens for side in texts}
        models, counts, said = placed_models(corpus, texts, words, model, progress)
        notes += said
    periods = _Periods(by, compared.ordered, tokens, models, spelling, lambda *key: counts[key], notes, not settings)
    return replace(_follow(periods, word, options, progress), compared=compared)


@procedure(ALIGNMENT_METHOD, ranking_method, idle=lambda _: ("algorithm",))
def word_in_models(
    models: Sequence[Embedding],
    word: str,
    options: WordChangeOptions | None = None,
    *,
    progress: Progress | None = None,
) -> WordChange:
    """`word_change` in a finished model of each period, such as those of n-grams."""
    by_label, ordered = model_periods(models)

    def count(label: str, each: str) -> float:
        model = by_label[label]
        return np.nan if model.counts is None or each not in model.index else model.counts[model.index[each]]

    def tokens(model: Embedding) -> float:
        return (model.provenance.get("ngrams") or model.provenance.get("corpus", {})).get("tokens", np.nan)

    sizes = {label: tokens(model) for label, model in by_label.items()}
    notes = ("N-grams have no documents, so there are no lines to read, no intervals and no tests.",) if ordered else ()
    by = "period of the n-grams" if ordered else "model"
    periods = _Periods(by, ordered, sizes, by_label, partial(_spelling, models), count, notes)
    return _follow(periods, word, options or WordChangeOptions(), progress or Progress())


def _follow(periods: _Periods, typed: str, options: WordChangeOptions, progress: Progress) -> WordChange:
    (words, missing), labels = found_words(typed, periods.spelling), list(periods.tokens)
    least = options.min_count or (_FEWEST_PLACED if periods.placed else _FEWEST)
    followed = list(dict.fromkeys(map(periods.spelling, options.compare_with[:_MOST_FOLLOWED])))
    word, averaged = ", ".join(words), _steadiest(words, periods.models, least)
    models = {
        label: model
        for label, model in periods.models.items()
        if all(_vector(model, each, least) is not None for each in averaged)
    }
    vectors = {
        label: unit_rows(np.sum([model.direction(each) for each in averaged], 0)[None])[0]
        for label, model in models.items()
    }
    near = {label: _neighbours(model, vectors[label], words, least, options) for label, model in models.items()}
    if not followed and near:
        ends = (list(near.values())[end] for end in (0, -1))
        followed = list(dict.fromkeys(each for nearest in ends for each in _most_lasting(nearest, models, least)))

    def by_period(values: dict[str, float]) -> np.ndarray:
        return np.array([values.get(label, np.nan) for label in labels], float)

    similarities = {
        other: by_period({label: _cosine(model, vectors[label], other, least) for label, model in models.items()})
        for other in followed
    }
    base = next(iter(models), "")
    rotations = {
        label: _align(models[label], models[label if periods.placed else base], averaged, least)
        for label in progress.each(models, "Aligning")
    }
    aligned = {label: (models[label], rotation) for label, rotation in rotations.items() if rotation is not None}
    stops = {label: vectors[label] @ rotation for label, (_, rotation) in aligned.items()}
    likeness = {label: float(stop @ vectors[base]) for label, stop in stops.items() if len(stops) > 1}
    counts = np.array([sum(periods.count(label, each) for each in words) for label in labels])
    tokens = np.array(list(periods.tokens.values()))
    table = Table(
        Column("period", labels, label="Period" if periods.ordered else "Group"),
        Column("tokens", tokens, "count", help="All its words."),
        Column("count", counts, "count", "Uses"),
        Column("per_million", counts * 1e6 / np.where(tokens, tokens, np.nan), "number", digits=1),
        Column("cosine", by_period(likeness), "number", digits=2, help=f"With the word in {base}."),
        Column("neighbours", [", ".join(near[label]) if near.get(label) else MISSING for label in labels]),
        *(
            Column(f"similarity_{other}", each, "number", f"To “{other}”", digits=2)
            for other, each in similarities.items()
        ),
    )
    notes = [*missing, *periods.notes]
    if len(averaged) < len(words):
        notes.append(f"Neighbours are those of {listed(averaged)}; the other words are too rare somewhere.")
    if len(models) < len(labels):
        notes.append(f"“No data” means fewer than {least} uses, too few to tell its meaning.")
    if not periods.placed and any(periods.tokens[label] < SMALL_CORPUS for label in models):
        notes.append(f"In fewer than {SMALL_CORPUS:,} tokens, neighbours are largely chance.")
    if len(options.compare_with) > _MOST_FOLLOWED:
        notes.append(f"Only the first {_MOST_FOLLOWED} of the words to compare with are followed.")
    return WordChange(
        title=f"{listed(words, 4)} by {periods.by}",
        table=table,
        summary=f"The cosine says how like its use in {base} the word is; chance alone keeps it below 1."
        if likeness
        else "The word is not frequent enough in two places for its uses to be compared.",
        notes=tuple(notes),
        word=word,
        by=periods.by,
        periods=tuple(labels),
        ordered=periods.ordered,
        similarities=similarities,
        path=_path(words[0] + "…" * (len(words) > 1), stops, aligned, near, labels),
    )


def _spelling(sources: Sequence[Corpus | Embedding], word: str) -> str:
    for source in sources:
        if (found := source.find(word.strip())) is not None:
            return source.words[found]
    if len(word.split()) > 1 and len(list_entries(word)) == 1:
        raise UnknownWord(f"“{word}” is a phrase, which has no vector; put commas between the words of a list.", word)
    place = "the texts" if isinstance(sources[0], Corpus) else "these models"
    raise unknown_word(word, f"does not occur in {place}", sources[0].words)


def _steadiest(words: list[str], models: dict[str, Embedding], min_count: int) -> list[str]:
    """Those with data in the same periods as the most widespread one, so that all periods average the same words."""
    known = {word: {label for label, m in models.items() if _vector(m, word, min_count) is not None} for word in words}
    widest = max(known.values(), key=len)
    return [word for word in words if known[word] == widest]


def _vector(model: Embedding, word: str, min_count: int) -> np.ndarray | None:
    row = model.index.get(word)
    return model.unit[row] if row is not None and well_known(model, min_count)[row] else None


def _cosine(model: Embedding, own: np.ndarray, other: str, min_count: int) -> float:
    vector = _vector(model, other, min_count)
    return np.nan if vector is None else float(vector @ own)


def _neighbours(
    model: Embedding, vector: np.ndarray, words: list[str], least: int, options: WordChangeOptions
) -> list[str]:
    allowed = well_known(model, least // 2).copy()
    allowed[[model.index[word] for word in words if word in model.index]] = False
    scores = weighted(model, model.unit @ vector, pure=options.pure)
    return [model.words[row] for row in best(scores, options.n, allowed)]


def _most_lasting(words: list[str], models: dict[str, Embedding], min_count: int) -> list[str]:
    """The two that have data in the most periods."""
    return sorted(words, key=lambda word: sum(_vector(m, word, min_count) is None for m in models.values()))[:2]


def _align(model: Embedding, base: Embedding, words: list[str], min_count: int) -> np.ndarray | None:
    """The rotation onto `base`. The words have no say in it, lest they be lined up with themselves."""
    if model is base:
        return np.eye(model.dim, dtype=np.float32)
    rows = shared_rows(model, base, min_count, _ANCHORS)
    rows = rows[~np.isin(rows[:, 0], [model.index[word] for word in words])]
    return procrustes(model.unit[rows[:, 0]], base.unit[rows[:, 1]]) if len(rows) >= FEWEST_WORDS else None


def _path(
    word: str,
    stops: dict[str, np.ndarray],
    aligned: dict[str, tuple[Embedding, np.ndarray]],
    near: dict[str, list[str]],
    periods: list[str],
) -> WordPath:
    """A neighbour stands at its mean place over the periods, so that only the word moves."""
    if not aligned:
        return WordPath(np.zeros((0, 2)), (), (), 0)
    homes: dict[str, str] = {}
    for rank in range(max(1, _MAPPED // len(aligned))):
        for label in aligned:
            for other in near[label][rank : rank + 1]:
                homes.setdefault(other, label)
    others = [
        np.sum(
            [model.unit[model.index[other]] @ rotation for model, rotation in aligned.values() if other in model.index],
            0,
        )
        for other in homes
    ]
    points, _ = principal_components(unit_rows(np.array([*stops.values(), *others])))
    labels = (*(f"{word}, {label}" for label in aligned), *homes)
    return WordPath(points, labels, tuple(map(periods.index, (*aligned, *homes.values()))), len(stops))
