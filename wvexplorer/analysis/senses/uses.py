"""The uses of a word and their vectors."""

from collections.abc import Sequence

import numpy as np

from wvexplorer.analysis.senses.caching import Encoded, cached_encoding
from wvexplorer.analysis.senses.encoders.encode import encode
from wvexplorer.analysis.senses.encoders.interface import LayerOptions, Use
from wvexplorer.analysis.senses.typography import evenly_cased, without_position
from wvexplorer.analysis.texts.concordance import Concordance
from wvexplorer.base.cache import Cache, cached
from wvexplorer.base.progress import Progress
from wvexplorer.base.table import Column, Table
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.tokenise.tokeniser import normalise
from wvexplorer.vectors.embedding import Embedding


def senses_key(corpus: Corpus, word: str) -> str:
    """In a project. All views and corrections of the same texts share it."""
    return f"senses/{corpus.store.lineage}/{normalise(word, corpus.options)}"


def read_uses(lines: Concordance, rows: np.ndarray, options: LayerOptions, progress: Progress) -> list[Use]:
    return [Use.at(*lines.sentence(row, options.window + 20)) for row in progress.each(rows, "Finding the uses")]


def use_vectors(
    corpus: Corpus,
    uses: Sequence[Use],
    model: Embedding | None,
    options: LayerOptions,
    cache: Cache,
    progress: Progress,
    key: str,
) -> tuple[np.ndarray, str]:
    """At length 1, or zeros where there is no data; and what made them."""
    contextual = bool(options.encoder.strip())
    if model is None and not contextual:
        model = _quick_model(corpus, progress)

    def make() -> Encoded:
        encoded = encode(evenly_cased(uses) if contextual else uses, model, options, options.layers, progress)
        return {"vectors": encoded.standardised}, encoded.description

    arrays, method = cached_encoding(["senses", uses], options, make, cache, progress, key)
    vectors, usable = np.array(arrays["vectors"]), np.flatnonzero(arrays["vectors"].any(axis=1))
    if contextual:
        vectors[usable] = without_position(vectors[usable], [uses[row] for row in usable.tolist()])
    return vectors, method


def lines_with(lines: Concordance, rows: np.ndarray, senses: Sequence[str], *more: Column) -> Table:
    """Those rows of a concordance, with their senses, more columns and their documents' metadata."""
    document, *context = (
        Column(each.name, [each.values[row] for row in rows], align=each.align) for each in lines.table.columns
    )
    columns = [document, Column("sense", senses), *context, *more]
    taken = {each.name for each in columns}
    for name, values in lines.corpus.metadata.items():
        held = [values[document] for document in lines.documents[rows]]
        columns.append(Column(f"document_{name}" if name in taken else name, held))
    return Table(*columns)


def confidence_column(values: np.ndarray) -> Column:
    return Column(
        "confidence", values, "percent", help="How likely its sense is right; 100% if it was set or accepted by hand."
    )


def _quick_model(corpus: Corpus, progress: Progress) -> Embedding:
    from wvexplorer.training.train import train

    def make() -> Embedding:
        least = 5 if corpus.n_tokens > 100_000 else 1
        progress.stage("Training a quick model", 1)
        model = train(corpus, dim=48, min_count=least, name="Quick model", progress=progress.part(1))
        return model.replace(corpus=None)  # or else it would keep its own key alive

    return cached(corpus, "quick model", make, progress)
