"""Count matrices against scikit-learn and SciPy; opening, sorting and scrolling each kind of matrix.

python -m tests.benchmarks.bench_matrices [PATH] [--tokens 3e6] [--documents 25000] [--no-peer]

A text file at PATH is cut into that many documents at its line ends; without one, a text is generated.
"""

import argparse
import itertools
import os
import tempfile
import time
from pathlib import Path

import numpy as np
from scipy.sparse import coo_array, csr_array

from tests.benchmarks.bench_corpus import timed
from tests.benchmarks.synthetic import write_text
from wvexplorer.analysis.matrices.counting import count_matrix
from wvexplorer.analysis.matrices.documents import similar_documents
from wvexplorer.analysis.matrices.tables import MatrixOptions, matrix
from wvexplorer.base.io.export import format_table
from wvexplorer.corpus.importing.load import corpus_from_texts
from wvexplorer.vectors.embedding import Embedding

WINDOW = 5


def scipy_documents(corpus):
    stream, starts = corpus.document_stream()
    documents, words = np.repeat(np.arange(corpus.n_documents, dtype=np.int32), np.diff(starts)), stream >= 0
    return coo_array((np.ones(words.sum(), np.int32), (stream[words], documents[words]))).tocsr()


def scipy_pairs(corpus):
    """One sparse matrix for each distance, in one direction only; the other is its transpose."""
    stream, shape = corpus.stream(), (len(corpus.words),) * 2
    total, open_window = csr_array(shape, dtype=np.int32), stream >= 0
    for distance in range(1, WINDOW + 1):
        open_window = open_window[:-1] & (stream[distance:] >= 0)
        pairs = stream[:-distance][open_window], stream[distance:][open_window]
        total += coo_array((np.ones(len(pairs[0]), np.int32), pairs), shape=shape).tocsr()
    return total + total.T


def compare(texts, corpus, import_seconds):
    from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer

    vectoriser, transformer = CountVectorizer(token_pattern=r"\w+"), TfidfTransformer(sublinear_tf=True, norm=None)
    _, peer = timed(
        "CountVectorizer + TfidfTransformer", lambda: transformer.fit_transform(vectoriser.fit_transform(texts))
    )
    _, ours = timed("TF-IDF", lambda: count_matrix(corpus.renamed("fresh"), "tfidf"))
    print(
        f"  {peer / ours:.1f} times as fast from an open corpus; {peer / (ours + import_seconds):.1f} with its import"
    )
    for kind, reference in (("counts", scipy_documents), ("cooccurrence", scipy_pairs)):
        found, ours = timed(kind, lambda kind=kind: count_matrix(corpus.renamed("fresh"), kind, window=WINDOW))
        expected, peer = timed(f"{kind} by NumPy and SciPy", lambda reference=reference: reference(corpus))
        probe = np.arange(found.shape[1])
        assert found.nnz == expected.nnz and np.array_equal(found @ probe, expected @ probe)
        print(f"  {peer / ours:.1f} times as fast, from the same word ids; {found.nnz:,} cells")
        del found, expected


def scroll(corpus):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    from PySide6.QtWidgets import QApplication

    from wvexplorer.gui.jobs import Jobs
    from wvexplorer.gui.widgets.tables.matrix_view import MatrixView

    application = QApplication([])
    jobs = Jobs(application)
    view = MatrixView(jobs)
    view.resize(1280, 720)
    view.show()

    def move(row, column, frames):
        """Returns how long the cells took to fill; adds each turn of the event loop to `frames`."""
        start = time.perf_counter()
        view.verticalScrollBar().setValue(row)
        view.horizontalScrollBar().setValue(column)
        while True:
            turn = time.perf_counter()
            view.viewport().update()
            application.processEvents()
            frames.append(time.perf_counter() - turn)
            if not np.isnan(view.tiles.values(*view.visible())).any():
                return time.perf_counter() - start
            time.sleep(0.01)

    for kind, span in (("counts", "window"), ("tfidf", "window"), ("ppmi", "window"), ("ppmi", "document")):
        options, name = MatrixOptions(kind, span=span, layout="corner"), f"{kind} by {span}" if kind == "ppmi" else kind
        result, _ = timed(f"open {name}", lambda options=options: matrix(corpus, options=options))
        ordered = options.replace(rows_by=result.grid.heading(0), columns_by=result.grid.word(0))
        timed("  sort by its fullest row and column", lambda options=ordered: matrix(corpus, options=options))
        view.show_grid(result.grid, result.peak)
        frames, random = [], np.random.default_rng(1)
        wheel = [move(3 * step, step // 4, frames) for step in range(100)]
        jumps = [move(*map(int, random.integers(result.grid.shape)), frames) for _ in range(20)]
        print(
            f"  {result.grid.shape[0]:,} × {result.grid.shape[1]:,}: a frame takes {1e3 * np.median(frames):.0f} ms "
            f"(worst {1e3 * max(frames):.0f}); cells fill within {1e3 * wheel[0]:.0f} ms at first, "
            f"{1e3 * max(wheel[1:]):.0f} ms by the wheel and {1e3 * max(jumps):.0f} ms after a jump"
        )
    jobs.close()


def rank_and_tabulate(corpus):
    """Try these with --documents 2000000 --tokens 24e6 --no-peer."""
    words = corpus.words[:20_000]
    model = Embedding(words, np.random.default_rng(0).standard_normal((len(words), 100), np.float32))
    timed("similar documents", lambda: similar_documents(corpus, "", model))
    options = MatrixOptions("tfidf")
    timed("two rows, printed", lambda: list(format_table(matrix(corpus, words[50:52], options=options).table)))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", nargs="?", type=Path)
    parser.add_argument("--tokens", type=float, default=3e6)
    parser.add_argument("--documents", type=int, default=25_000)
    parser.add_argument("--no-peer", action="store_true")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        path = arguments.path or write_text(Path(folder, "text.txt"), int(arguments.tokens), punctuation=False)
        lines = path.read_text("utf-8", "replace").splitlines()
    edges = np.linspace(0, len(lines), min(arguments.documents, len(lines)) + 1).astype(int)
    texts = ["\n".join(lines[begin:end]) for begin, end in itertools.pairwise(edges)]
    small = corpus_from_texts(texts[:20])  # compiles the kernels
    count_matrix(small, "tfidf")
    matrix(small, options=MatrixOptions("ppmi", layout="corner"))
    corpus, seconds = timed("import", lambda: corpus_from_texts(texts))
    print(f"{corpus.n_tokens:,} tokens, {len(corpus.words):,} words, {corpus.n_documents:,} documents")
    scroll(corpus)  # first, so that the peak memory shown is that of browsing
    rank_and_tabulate(corpus)
    if not arguments.no_peer:
        compare(texts, corpus, seconds)


if __name__ == "__main__":
    main()
