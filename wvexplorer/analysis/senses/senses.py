"""The senses of a word: a vector for each use, sorted into groups."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from wvexplorer.analysis.maps.projection import METHODS, MapOptions, arrange
from wvexplorer.analysis.procedure import Given, procedure
from wvexplorer.analysis.senses.clustering import MOST_SENSES, centres, find_senses
from wvexplorer.analysis.senses.edits import Sorting
from wvexplorer.analysis.senses.encoders.encode import extra_problem, fitting_encoder, language_notes
from wvexplorer.analysis.senses.encoders.interface import LayerOptions, Use
from wvexplorer.analysis.senses.examples import read_examples
from wvexplorer.analysis.senses.keywords import telling_words
from wvexplorer.analysis.senses.naming import sense_names
from wvexplorer.analysis.senses.teaching import CLASSIFIER, FEWEST_CHECKS, Accuracy, Learner
from wvexplorer.analysis.senses.typography import is_prose
from wvexplorer.analysis.senses.uses import confidence_column, lines_with, read_uses, senses_key, use_vectors
from wvexplorer.analysis.texts.concordance import Concordance, concordance
from wvexplorer.base.cache import NO_PROJECT, Cache, cached
from wvexplorer.base.errors import UserError
from wvexplorer.base.options import SEED, option
from wvexplorer.base.progress import Progress
from wvexplorer.base.table import MISSING, Advice, Column, Result, Table
from wvexplorer.base.wording import counted, listed
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.vectors.embedding import Embedding

UNSORTED = "Unsorted"
_NAMING = 12  # lines of each sense


def senses_method(given: Given) -> str:
    if given.get("sorting") or given.get("examples"):
        how = f"the senses of some uses were set or accepted by hand; any others were classified from them {CLASSIFIER}"
    elif given.get("sorting") is None and (given.get("encoder") or given.get("senses")):
        how = "the vectors were clustered by cosine"
    else:
        how = "the uses were left unsorted"
    return f"To find senses, each sampled use of a word was given a vector, and {how}."


@dataclass(frozen=True)
class SenseOptions(LayerOptions):
    senses: int | None = option(
        None, "Senses", "How many senses; by default automatic.", phrase="{} sense{s}", low=1, high=MOST_SENSES
    )
    uses: int = option(
        500,
        "Uses",
        "If the word has more uses than this, they are sampled.",
        phrase="at most {} uses",
        low=1,
        high=5000,
        advanced=True,
    )
    layout: str = option(
        "pca",
        "Map",
        "How the map is laid out; the senses do not depend on it.",
        phrase={
            "pca": "a layout by principal components",
            "umap": "a layout by UMAP (McInnes et al. 2018)",
            "tsne": "a layout by t-SNE (van der Maaten and Hinton 2008)",
        },
        choices={method: METHODS[method] for method in ("pca", "umap", "tsne")},
        advanced=True,
    )
    seed: int = option(
        1, "Seed", "The same seed gives the same sample.", phrase=SEED, low=0, high=2**31 - 1, advanced=True
    )


@dataclass(frozen=True, eq=False, kw_only=True)
class Senses(Result):
    """Row `i` of the table is point `i`. The rows come sense by sense, the most typical first."""

    word: str
    names: Sequence[str]
    labels: np.ndarray  # each line's sense, or -1 where there is no data
    telling: Sequence[Sequence[str]]  # the context words of each sense
    overview: Table  # a row a sense
    uses: Sequence[Use]
    documents: np.ndarray
    places: np.ndarray  # the address of each use, which corrections of the corpus leave alone
    vectors: np.ndarray  # standardised, at length 1
    points: np.ndarray
    sorting: Sorting  # to edit, and to pass in again
    method: str
    confidence: np.ndarray  # of each line: 1 if the user sorted it, and NaN unless it follows their examples
    accuracy: Accuracy | None  # on the lines that were checked at random


@procedure(senses_method)
def word_senses(
    corpus: Corpus,
    word: str,
    model: Embedding | None = None,
    options: SenseOptions | None = None,
    examples: Path | None = None,
    *,
    sorting: Sorting | None = None,
    checks: Sequence[int] = (),
    cache: Cache = NO_PROJECT,
    progress: Progress | None = None,
) -> Senses:
    """Without an encoder, the `model`'s vectors are averaged over each context; without either, one is trained.

    A `sorting`, or a table of `examples`, takes the place of the automatic senses, and other lines follow it.
    `checks` are the places in it that were drawn at random. Averaged vectors are sorted only if that is asked for.
    """
    options, progress, word = options or SenseOptions(), progress or Progress(), word.strip()
    lines = concordance(corpus, word, progress=progress)
    return senses_among(lines, word, model, options, examples, sorting, checks, cache, progress)


def senses_among(
    lines: Concordance,
    word: str,
    model: Embedding | None,
    options: SenseOptions,
    examples: Path | None,
    sorting: Sorting | None,
    checks: Sequence[int],
    cache: Cache,
    progress: Progress,
) -> Senses:
    """`word_senses`, for a word whose lines have been found."""
    corpus = lines.corpus
    if not len(addresses := corpus.store.addresses(lines.hits.firsts)):
        raise UserError(f"“{word}” does not occur in the texts; try another word.")
    if examples is not None:
        sorting = read_examples(examples, lines, progress)
        checks = [place for places in sorting.values() for place in places]
    rows, key = _sample(addresses, options, sorting or {}), senses_key(corpus, word)
    uses, places = read_uses(lines, rows, options, progress), addresses[rows]
    vectors, method = use_vectors(corpus, uses, model, options, cache, progress, key)
    usable, confidence, accuracy = np.asarray(vectors.any(axis=1)), np.full(len(rows), np.nan), None
    progress.stage("Sorting the uses")
    automatic = sorting is None and bool(options.encoder.strip() or options.senses)
    if automatic:
        labels, prose = np.full(len(rows), -1), is_prose(uses)
        labels[usable] = find_senses(vectors[usable], options.senses, prose[usable], progress)
        names = sense_names(corpus, uses, vectors, labels, _NAMING, options, cache, progress, f"{key}/substitutes")
    else:
        names, labels, confidence, accuracy = as_sorted(sorting or {}, places, vectors, checks)
    typical = np.einsum("ij,ij->i", vectors, centres(vectors, labels, len(names) + 1)[labels])
    typical[~usable] = np.nan
    order = np.lexsort((-typical, labels % (len(names) + 1)))
    points = _layout(corpus, vectors, usable, options, progress)[order]
    rows, labels, places, confidence = rows[order], labels[order], places[order], confidence[order]
    uses = [uses[i] for i in order]
    telling, total = telling_words(corpus, uses, labels, len(names)), len(lines.documents)
    own = names if automatic else list(sorting or ())
    how = "edited by hand" if sorting else "as asked" if options.senses else "chosen automatically"
    found = f"{counted(len(set(labels.tolist()) & set(range(len(own)))), 'sense')} ({how}) in " if own else "Unsorted: "
    read = counted(total, "use") if len(rows) == total else f"a sample of {len(rows):,} of {total:,} uses"
    more = [
        Column("typical", typical[order], "number", help="The cosine with the centre of its sense.", digits=2),
        Column("sentence", [use.text for use in uses]),
        *([confidence_column(confidence)] if sorting else []),
    ]
    return Senses(
        title=f"Senses of “{word}”",
        table=lines_with(lines, rows, [names[i] if i >= 0 else MISSING for i in labels], *more),
        summary=f"{found}{read}, by {method}.{_reliability(confidence, accuracy, examples is not None)}",
        notes=(
            *_untaught(own, labels, confidence),
            *_notes(corpus, options, int((~usable).sum()), automatic, len(own)),
        ),
        word=word,
        names=names,
        labels=labels,
        telling=telling,
        overview=_overview(names, labels, telling, uses),
        uses=uses,
        documents=lines.documents[rows],
        places=places,
        vectors=vectors[order],
        points=points,
        sorting={
            name: sorted({*(sorting or {}).get(name, ()), *places[labels == i].tolist()}) for i, name in enumerate(own)
        },
        method=method,
        confidence=confidence,
        accuracy=accuracy,
    )


def _sample(addresses: np.ndarray, options: SenseOptions, sorting: Sorting) -> np.ndarray:
    """A larger sample holds every smaller one, and lines that the user has sorted are drawn first."""
    drawn = np.random.default_rng(options.seed).permutation(len(addresses))
    listed = np.isin(addresses[drawn], [place for places in sorting.values() for place in places])
    return np.sort(np.concatenate([drawn[listed], drawn[~listed]])[: options.uses])


def as_sorted(
    sorting: Sorting, places: np.ndarray, vectors: np.ndarray, checks: Sequence[int] = ()
) -> tuple[list[str], np.ndarray, np.ndarray, Accuracy | None]:
    """The names, each line's sense and confidence, and the accuracy. Lines follow once two senses have examples."""
    names, given = list(sorting), {place: i for i, held in enumerate(sorting.values()) for place in held}
    labels, usable = np.array([given.get(place, -1) for place in places.tolist()]), vectors.any(axis=1)
    confidence, accuracy = np.where(labels >= 0, 1.0, np.nan), None
    rest, known = (labels < 0) & usable, (labels >= 0) & usable
    if rest.any() and len(set(labels[known])) > 1:
        learner = Learner(vectors[usable], labels[usable])
        if len(checked := np.flatnonzero((known & np.isin(places, checks))[usable])):
            accuracy = learner.accuracy(checked)
        labels[usable], confidence[usable] = learner.follow()
    elif rest.any():
        names = list(dict.fromkeys([*names, UNSORTED]))
        labels[rest] = names.index(UNSORTED)
    return names, labels, confidence, accuracy


def _reliability(confidence: np.ndarray, accuracy: Accuracy | None, from_file: bool) -> str:
    if not (following := int((confidence < 1).sum())):
        return ""
    said, tried = f" Lines that follow the examples: {following:,}.", accuracy.tried if accuracy else 0
    if from_file:
        return f"{said} Hidden in turn, the examples get their sense in {accuracy}; lines picked as clear do best."
    if tried < FEWEST_CHECKS:
        return f"{said} Their accuracy is unknown until {counted(FEWEST_CHECKS - tried, 'more random check')}."
    assert accuracy is not None
    return f"{said} About {accuracy.right / tried:.0%} are right: random checks gave {accuracy}."


def _layout(
    corpus: Corpus, vectors: np.ndarray, usable: np.ndarray, options: SenseOptions, progress: Progress
) -> np.ndarray:
    def make() -> np.ndarray:
        points = np.full((len(vectors), 2), np.nan, np.float32)
        if usable.any():
            points[usable] = arrange(vectors[usable], MapOptions(method=options.layout, seed=options.seed), progress)
        return points

    digest = hashlib.sha256(vectors.tobytes()).hexdigest()
    return cached(corpus, ("layout", digest, options.layout, options.seed), make, progress)


def _overview(names: list[str], labels: np.ndarray, telling: Sequence[Sequence[str]], uses: list[Use]) -> Table:
    sizes = np.bincount(labels[labels >= 0], minlength=len(names))
    firsts = [uses[int(np.argmax(labels == i))].text if size else "" for i, size in enumerate(sizes)]
    return Table(
        Column("sense", names),
        Column("uses", sizes, "count"),
        Column("share", sizes / max(1, sizes.sum()), "percent"),
        Column("telling_words", [", ".join(each) for each in telling], help="Commoner here than with other senses."),
        Column("typical_line", firsts),
    )


def _untaught(names: list[str], labels: np.ndarray, confidence: np.ndarray) -> list[str]:
    absent = [name for i, name in enumerate(names) if i not in labels]
    if not absent or not (confidence < 1).any():
        return []
    return [f"No sorted line of {listed(absent)} is among these uses, so no other line can get that sense."]


def _notes(corpus: Corpus, options: SenseOptions, without_data: int, automatic: bool, named: int) -> tuple[str, ...]:
    notes = [f"Uses without a vector, and so without a sense: {without_data:,}."] if without_data else []
    if not automatic and named < 2:
        notes.append(Advice("Give two senses a line or two each, and the other uses follow."))
    if automatic and named < (options.senses or 0):
        notes.append(f"The uses are too few, or too much alike, for {options.senses} senses.")
    if not options.encoder.strip():
        remedy = extra_problem() or f"An encoder does much better: choose one, such as {fitting_encoder(corpus)}."
        notes += ["Averaged vectors find topics more than senses.", Advice(remedy)]
    return (*notes, *language_notes(corpus, options.encoder))
