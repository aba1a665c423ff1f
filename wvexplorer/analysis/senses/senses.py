"""The senses of a word: a vector for each use, sorted into groups."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wvexplorer.analysis.maps.projection import METHODS, MapOptions, arrange
from wvexplorer.analysis.procedure import procedure
from wvexplorer.analysis.senses.caching import Encoded, cached_encoding
from wvexplorer.analysis.senses.clustering import MOST_SENSES, centres, find_senses
from wvexplorer.analysis.senses.edits import Sorting
from wvexplorer.analysis.senses.encoders.encode import encode, extra_problem
from wvexplorer.analysis.senses.encoders.interface import LayerOptions, Use
from wvexplorer.analysis.senses.keywords import telling_words
from wvexplorer.analysis.texts.concordance import Concordance, concordance
from wvexplorer.base.cache import NO_PROJECT, Cache, cached
from wvexplorer.base.errors import UserError
from wvexplorer.base.options import SEED, option
from wvexplorer.base.progress import Progress
from wvexplorer.base.table import MISSING, Column, Result, Table
from wvexplorer.base.wording import counted
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.tokenise.tokeniser import normalise
from wvexplorer.vectors.embedding import Embedding

SENSES_METHOD = (
    "To find senses, each sampled use of a word was given a vector, and the vectors were clustered by cosine."
)
UNSORTED = "Unsorted"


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


@procedure(SENSES_METHOD)
def word_senses(
    corpus: Corpus,
    word: str,
    model: Embedding | None = None,
    options: SenseOptions | None = None,
    *,
    sorting: Sorting | None = None,
    cache: Cache = NO_PROJECT,
    progress: Progress | None = None,
) -> Senses:
    """Without an encoder, the `model`'s vectors are averaged over each context; without either, one is trained.

    A `sorting` takes the place of the automatic senses. Lines that it does not list join the nearest of its senses.
    """
    options, progress, word = options or SenseOptions(), progress or Progress(), word.strip()
    lines = concordance(corpus, word, progress=progress)
    addresses = corpus.store.addresses(lines.hits.firsts)
    rows = _sample(addresses, options, sorting or {})
    if not len(rows):
        raise UserError(f"“{word}” does not occur in the texts; try another word.")
    uses = [Use.at(*lines.sentence(row, options.window + 20)) for row in progress.each(rows, "Finding the uses")]
    if model is None and not options.encoder.strip():
        model = _quick_model(corpus, progress)

    def make() -> Encoded:
        encoded = encode(uses, model, options, options.layers, progress)
        return {"vectors": encoded.standardised}, encoded.description

    arrays, method = cached_encoding(["senses", uses], options, make, cache, progress, senses_key(corpus, word))
    vectors, places, contextual = arrays["vectors"], addresses[rows], bool(options.encoder.strip())
    usable = np.asarray(vectors.any(axis=1))
    progress.stage("Sorting the uses")
    if sorting:
        names, labels = _as_sorted(sorting, places, vectors)
    else:
        labels = np.full(len(rows), -1)
        labels[usable] = find_senses(vectors[usable], options.senses, options.seed, contextual, progress)
        names = [f"Sense {number + 1}" for number in range(labels.max() + 1)]
    typical = np.einsum("ij,ij->i", vectors, centres(vectors, labels, len(names) + 1)[labels])
    typical[~usable] = np.nan
    order = np.lexsort((-typical, labels % (len(names) + 1)))
    points = _layout(corpus, vectors, usable, options, progress)[order]
    rows, labels, places, typical = rows[order], labels[order], places[order], typical[order]
    uses = [uses[i] for i in order]
    telling = telling_words(corpus, uses, labels, len(names))
    total, shown = len(lines.documents), len(set(labels[labels >= 0]))
    how = "as you sorted them" if sorting else "as asked" if options.senses else "chosen automatically"
    read = counted(total, "use") if len(rows) == total else f"a sample of {len(rows):,} of {total:,} uses"
    return Senses(
        title=f"Senses of “{word}”",
        table=_table(corpus, lines, rows, [names[i] if i >= 0 else MISSING for i in labels], typical, uses),
        summary=f"{counted(shown, 'sense')} ({how}) in {read}, by {method}.",
        notes=_notes(int((~usable).sum()), contextual),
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
            name: sorted({*(sorting or {}).get(name, ()), *places[labels == i].tolist()})
            for i, name in enumerate(names)
        },
        method=method,
    )


def senses_key(corpus: Corpus, word: str) -> str:
    """In a project. All views and corrections of the same texts share it."""
    return f"senses/{corpus.store.lineage}/{normalise(word, corpus.options)}"


def _sample(addresses: np.ndarray, options: SenseOptions, sorting: Sorting) -> np.ndarray:
    """A larger sample holds every smaller one, and lines that the user has sorted are drawn first."""
    drawn = np.random.default_rng(options.seed).permutation(len(addresses))
    listed = np.isin(addresses[drawn], [place for places in sorting.values() for place in places])
    return np.sort(np.concatenate([drawn[listed], drawn[~listed]])[: options.uses])


def _quick_model(corpus: Corpus, progress: Progress) -> Embedding:
    from wvexplorer.training.train import train

    def make() -> Embedding:
        least = 5 if corpus.n_tokens > 100_000 else 1
        progress.stage("Training a quick model", 1)
        model = train(corpus, dim=48, min_count=least, name="Quick model", progress=progress.part(1))
        return model.replace(corpus=None)  # or else it would keep its own key alive

    return cached(corpus, "quick model", make, progress)


def _as_sorted(sorting: Sorting, places: np.ndarray, vectors: np.ndarray) -> tuple[list[str], np.ndarray]:
    names, given = list(sorting), {place: i for i, held in enumerate(sorting.values()) for place in held}
    labels = np.array([given.get(place, -1) for place in places.tolist()])
    middles, rest = centres(vectors, labels, len(names)), (labels < 0) & vectors.any(axis=1)
    if len(known := np.flatnonzero(middles.any(axis=1))):
        labels[rest] = known[(vectors[rest] @ middles[known].T).argmax(axis=1)]
    elif rest.any():
        names = list(dict.fromkeys([*names, UNSORTED]))
        labels[rest] = names.index(UNSORTED)
    return names, labels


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


def _table(
    corpus: Corpus, lines: Concordance, rows: np.ndarray, senses: list[str], typical: np.ndarray, uses: list[Use]
) -> Table:
    document, *context = (
        Column(each.name, [each.values[row] for row in rows], align=each.align) for each in lines.table.columns
    )
    columns = [
        document,
        Column("sense", senses),
        *context,
        Column("typical", typical, "number", help="The cosine with the centre of its sense.", digits=2),
        Column("sentence", [use.text for use in uses]),
    ]
    taken = {each.name for each in columns}
    for name, values in corpus.metadata.items():
        held = [values[document] for document in lines.documents[rows]]
        columns.append(Column(f"document_{name}" if name in taken else name, held))
    return Table(*columns)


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


def _notes(without_data: int, contextual: bool) -> tuple[str, ...]:
    notes = [f"Uses without a vector, and so without a sense: {without_data:,}."] * bool(without_data)
    if not contextual:
        remedy = extra_problem() or "A BERT or ELMo encoder does better: choose one as the encoder."
        notes.append(f"Averaged vectors find topics more than senses. {remedy}")
    return tuple(notes)
