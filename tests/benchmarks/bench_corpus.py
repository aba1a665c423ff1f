"""Import against gensim's simple_preprocess + build_vocab; peak memory; the first concordance lines.

python -m tests.benchmarks.bench_corpus [PATH] [--tokens 5e6] [--files 25000] [--one-line] [--no-peer]
"""

import argparse
import resource
import sys
import tempfile
import time
from contextlib import suppress
from itertools import islice
from pathlib import Path

from tests.benchmarks.synthetic import write_text
from wvexplorer.analysis.texts.concordance import ConcordanceOptions, concordance
from wvexplorer.base.errors import Cancelled
from wvexplorer.base.progress import Progress
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.importing.load import corpus_from_texts, load_corpus


def timed(label, work):
    start = time.perf_counter()
    result = work()
    seconds = time.perf_counter() - start
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    print(f"{label:<44}{seconds:9.3f} s   peak so far {peak:6,.0f} MB", flush=True)
    return result, seconds


def gensim_vocabulary(path):
    from gensim.models import Word2Vec
    from gensim.utils import simple_preprocess

    def sentences():
        for file in sorted(path.rglob("*.txt")) if path.is_dir() else [path]:
            with open(file, encoding="utf-8", errors="replace") as lines:
                yield from map(simple_preprocess, lines)

    return timed("gensim", lambda: Word2Vec(vector_size=1).build_vocab(sentences()))[1]


def first_lines(corpus, query, options):
    """What the window shows first: the published start of a long concordance, or else all of it."""
    progress, shown = Progress(), []
    progress.publish = lambda early: (shown.append(early), progress.cancel())
    with suppress(Cancelled):
        shown.append(concordance(corpus, query, options, progress=progress))
    return list(islice(shown[0].table.rows(), 50))


def synthetic(folder, arguments):
    folder.mkdir()
    for i in range(arguments.files):
        write_text(folder / f"{i}.txt", int(arguments.tokens / arguments.files), seed=i, one_line=arguments.one_line)
    return folder


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", nargs="?", type=Path)
    parser.add_argument("--tokens", type=float, default=5e6)
    parser.add_argument("--files", type=int, default=1)
    parser.add_argument("--one-line", action="store_true")
    parser.add_argument("--no-peer", action="store_true")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        path = arguments.path or synthetic(Path(work, "texts"), arguments)
        timed("load or compile the kernels", lambda: corpus_from_texts(["Warm up."]))
        _, ours = timed("import", lambda: len(load_corpus(path, folder=Path(work, "store")).words))
        corpus, _ = timed("open", lambda: Corpus.open(Path(work, "store")))
        words, _ = timed("words", lambda: corpus.words)
        print(f"{corpus.n_tokens:,} tokens, {len(words):,} words, {corpus.n_documents:,} documents")
        timed("stream", lambda: len(corpus.stream(100_000)))
        timed("document frequencies", lambda: corpus.document_frequencies)
        common, second, middling = words[0], words[1], words[min(500, len(words) - 1)]
        queries = [common, middling, f"{second} {common}", f"*{middling[-3:]}"]
        for query, near in [*((query, "") for query in queries), (common, middling), (common, second)]:
            options = ConcordanceOptions(near=near)
            timed(
                f"first lines of “{query}”" + (near and f" near “{near}”"),
                lambda query=query, options=options: first_lines(corpus, query, options),
            )
        timed(f"all lines of “{common}” near “{second}”", lambda: concordance(corpus, common, options))
        if not arguments.no_peer:
            print(f"import is {gensim_vocabulary(path) / ours:.1f} times as fast as gensim's")


if __name__ == "__main__":
    main()
