"""One word through the periods or groups of a corpus."""

from dataclasses import dataclass

import numpy as np

from wvexplorer.analysis.change.measures import ALIGNMENT_METHOD, FEWEST_WORDS, procrustes, shared_rows, well_known
from wvexplorer.analysis.change.periods import SLICE_ALGORITHMS, SLICE_SETTINGS, period_models, period_texts
from wvexplorer.analysis.change.sizes import left_out
from wvexplorer.analysis.evidence import EvidenceOptions, ranking_method, weighted
from wvexplorer.analysis.maps.pca import principal_components
from wvexplorer.analysis.procedure import procedure
from wvexplorer.base.cache import NO_PROJECT, Cache
from wvexplorer.base.options import option
from wvexplorer.base.progress import Progress
from wvexplorer.base.spelling import unknown_word
from wvexplorer.base.table import MISSING, Column, Result, Table
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.groups import GroupOptions, group_column, is_ordered
from wvexplorer.training.plan import SMALL_CORPUS
from wvexplorer.training.settings import Settings
from wvexplorer.vectors.arithmetic import best, unit_rows
from wvexplorer.vectors.embedding import Embedding

_ANCHORS = 5000  # the most frequent shared words decide an alignment
_MAPPED = 30  # neighbours in all
_MOST_FOLLOWED = 12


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
    min_count: int = option(
        20,
        "Minimum count",
        "With fewer uses in a period, a word reads “no data”.",
        phrase="only the periods with at least {} uses of the word",
        low=5,
        high=10**6,
        advanced=True,
    )
    algorithm: str = option(
        "svd", "Method", "PPMI + SVD is by far the quickest.", phrase="", choices=SLICE_ALGORITHMS, advanced=True
    )

    def settings(self, groups: GroupOptions) -> Settings:
        """One seed serves the sampling and the training, as it does in the ranking."""
        return SLICE_SETTINGS.replace(algorithm=self.algorithm, seed=groups.seed)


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


@procedure(ALIGNMENT_METHOD, ranking_method, period_models=lambda given: given["options"].settings(given["groups"]))
def word_change(
    corpus: Corpus,
    word: str,
    groups: GroupOptions | None = None,
    options: WordChangeOptions | None = None,
    *,
    cache: Cache = NO_PROJECT,
    progress: Progress | None = None,
) -> WordChange:
    """A word's frequency, neighbours and similarity to other words in each period, and its path among them."""
    groups, options, progress = groups or GroupOptions(), options or WordChangeOptions(), progress or Progress()
    word, least = _spelling(corpus, word), options.min_count
    followed = list(dict.fromkeys(_spelling(corpus, each) for each in options.compare_with[:_MOST_FOLLOWED]))
    parts, ordered, by = period_texts(corpus, groups), is_ordered(corpus, groups), group_column(corpus, groups)
    models = period_models(corpus, groups, options.settings(groups), progress, cache=cache)
    models = {label: model for label, model in models.items() if _vector(model, word, least) is not None}
    near = {label: _neighbours(model, word, options) for label, model in models.items()}
    if not followed and near:
        ends = (list(near.values())[end] for end in (0, -1))
        followed = list(dict.fromkeys(each for words in ends for each in _most_lasting(words, models, least)))

    def by_period(values: dict[str, float]) -> np.ndarray:
        return np.array([values.get(label, np.nan) for label in parts], float)

    similarities = {
        other: by_period({label: _cosine(model, word, other, least) for label, model in models.items()})
        for other in followed
    }
    base = next(iter(models), "")
    rotations = {label: _align(models[label], models[base], word, least) for label in progress.each(models, "Aligning")}
    aligned = {label: (models[label], rotation) for label, rotation in rotations.items() if rotation is not None}
    likeness = {
        label: float(model.direction(word) @ rotation @ models[base].direction(word))
        for label, (model, rotation) in aligned.items()
        if len(aligned) > 1
    }
    counts = np.array([part.counts.get(word, 0) for part in parts.values()])
    tokens = np.array([part.n_tokens for part in parts.values()])
    table = Table(
        Column("period", list(parts), label="Period" if ordered else "Group"),
        Column("tokens", tokens, "count", help="All the words of its documents."),
        Column("count", counts, "count", "Uses"),
        Column("per_million", counts * 1e6 / np.where(tokens, tokens, np.nan), "number", digits=1),
        Column("cosine", by_period(likeness), "number", digits=2, help=f"With the word in {base}, once aligned."),
        Column("neighbours", [", ".join(near[label]) if near.get(label) else MISSING for label in parts]),
        *(
            Column(f"similarity_{other}", each, "number", f"To “{other}”", digits=2)
            for other, each in similarities.items()
        ),
    )
    notes = list(left_out(corpus, groups))
    if len(models) < len(parts):
        notes.append(f"“No data” means fewer than {least} uses, too few to tell its meaning.")
    if any(parts[label].n_tokens < SMALL_CORPUS for label in models):
        notes.append(f"In fewer than {SMALL_CORPUS:,} tokens, neighbours are largely chance.")
    if len(options.compare_with) > _MOST_FOLLOWED:
        notes.append(f"Only the first {_MOST_FOLLOWED} of the words to compare with are followed.")
    return WordChange(
        title=f"“{word}” by {by}",
        table=table,
        summary=f"The cosine says how like its use in {base} the word is; chance alone keeps it below 1."
        if likeness
        else "The word is not frequent enough in two places for its uses to be compared.",
        notes=tuple(notes),
        word=word,
        by=by,
        periods=tuple(parts),
        ordered=ordered,
        similarities=similarities,
        path=_path(word, aligned, near, list(parts)),
    )


def _spelling(corpus: Corpus, word: str) -> str:
    found = corpus.find(word.strip())
    if found is None:
        raise unknown_word(word, "does not occur in the texts", corpus.words)
    return corpus.words[found]


def _vector(model: Embedding, word: str, min_count: int) -> np.ndarray | None:
    row = model.index.get(word)
    return model.unit[row] if row is not None and well_known(model, min_count)[row] else None


def _cosine(model: Embedding, word: str, other: str, min_count: int) -> float:
    vector = _vector(model, other, min_count)
    return np.nan if vector is None else float(vector @ model.direction(word))


def _neighbours(model: Embedding, word: str, options: WordChangeOptions) -> list[str]:
    allowed = well_known(model, options.min_count // 2).copy()
    allowed[model.index[word]] = False
    scores = weighted(model, model.unit @ model.direction(word), pure=options.pure)
    return [model.words[row] for row in best(scores, options.n, allowed)]


def _most_lasting(words: list[str], models: dict[str, Embedding], min_count: int) -> list[str]:
    """The two that have data in the most periods."""
    return sorted(words, key=lambda word: sum(_vector(m, word, min_count) is None for m in models.values()))[:2]


def _align(model: Embedding, base: Embedding, word: str, min_count: int) -> np.ndarray | None:
    """The rotation onto `base`. The word has no say in it, lest it be lined up with itself."""
    if model is base:
        return np.eye(model.dim, dtype=np.float32)
    rows = shared_rows(model, base, min_count, _ANCHORS)
    rows = rows[rows[:, 0] != model.index[word]]
    return procrustes(model.unit[rows[:, 0]], base.unit[rows[:, 1]]) if len(rows) >= FEWEST_WORDS else None


def _path(
    word: str, aligned: dict[str, tuple[Embedding, np.ndarray]], near: dict[str, list[str]], periods: list[str]
) -> WordPath:
    """A neighbour stands at its mean place over the periods, so that only the word moves."""
    if not aligned:
        return WordPath(np.zeros((0, 2)), (), (), 0)
    homes: dict[str, str] = {}
    for rank in range(max(1, _MAPPED // len(aligned))):
        for label in aligned:
            for other in near[label][rank : rank + 1]:
                homes.setdefault(other, label)
    stops = [model.direction(word) @ rotation for model, rotation in aligned.values()]
    others = [
        np.sum(
            [model.unit[model.index[other]] @ rotation for model, rotation in aligned.values() if other in model.index],
            0,
        )
        for other in homes
    ]
    points, _ = principal_components(unit_rows(np.array(stops + others)))
    labels = (*(f"{word}, {label}" for label in aligned), *homes)
    return WordPath(points, labels, tuple(map(periods.index, (*aligned, *homes.values()))), len(stops))
