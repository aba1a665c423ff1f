"""The Compare page's answers on 15M tokens, each of which should take under 2 s; and the reading of n-grams.

python -m tests.benchmarks.bench_compare [PATH] [--tokens 15e6] [--documents 5000]

A text file at PATH is cut into that many documents at its line ends; without one, a text is generated.
"""

import argparse
import itertools
import tempfile
from pathlib import Path

import numpy as np

import wvexplorer as wv
from tests.benchmarks.bench_corpus import timed
from tests.benchmarks.synthetic import write_text
from tests.toy import leaning_corpus


def questions(corpus, reference, model):
    common, field = corpus.words[20], ", ".join(corpus.words[20:40])
    one = {"by": "party", "group": "Left"}
    return {
        "keywords, one against the rest": lambda: wv.keyness(corpus, **one),
        "keywords of five periods": lambda: wv.keyness(corpus, periods=5),
        "keywords against another corpus": lambda: wv.keyness(corpus, reference=reference),
        "key phrases of 2 words": lambda: wv.keyness(corpus, length=2, **one),
        "key phrases of 4 words": lambda: wv.keyness(corpus, length=4, **one),
        "key phrases of five periods": lambda: wv.keyness(corpus, length=2, periods=5),
        "themes": lambda: wv.keyword_themes(corpus, model, show="all", **one),
        "frequency of 20 words": lambda: wv.compare_frequency(corpus, field, periods=5),
        "collocates of a common word": lambda: wv.compare_collocates(corpus, common, periods=5),
        "collocates of 20 words": lambda: wv.compare_collocates(corpus, field, **one),
        "dispersion": lambda: wv.dispersion(corpus, common),
    }


def write_ngrams(path, corpus, lines):
    stream = corpus.stream()
    words = [corpus.words[i] for i in stream[stream >= 0][: lines // 4 + 4].tolist()]
    with path.open("w", encoding="utf-8") as file:
        for i, year in itertools.product(range(len(words) - 4), (1901, 1902, 1911, 1912)):
            file.write(f"{' '.join(words[i : i + 5])}\t{year}\t40\t3\n")
    return path


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", nargs="?", type=Path)
    parser.add_argument("--tokens", type=float, default=15e6)
    parser.add_argument("--documents", type=int, default=5000)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        path = arguments.path or write_text(Path(folder, "text.txt"), int(arguments.tokens), punctuation=False)
        lines = path.read_text("utf-8", "replace").splitlines()
        edges = np.linspace(0, len(lines), min(arguments.documents, len(lines)) + 1).astype(int)
        texts = ["\n".join(lines[begin:end]) for begin, end in itertools.pairwise(edges)]
        numbers = range(len(texts))
        metadata = {
            "year": [1800 + 200 * i // len(texts) for i in numbers],
            "party": [("Left", "Right")[i % 2] for i in numbers],
        }
        corpus, reference = wv.corpus_from_texts(texts, metadata), wv.corpus_from_texts(texts[: len(texts) // 10])
        print(f"{corpus.n_tokens:,} tokens, {len(corpus.words):,} words, {corpus.n_documents:,} documents")
        words, small = corpus.words[:100_000], leaning_corpus()
        model = wv.Embedding(words, np.random.default_rng(0).standard_normal((len(words), 200), np.float32))
        for ask in questions(small, reference, wv.train(small, "svd", dim=4)).values():
            ask()  # imports, and compiles the kernels
        for name, ask in questions(corpus, reference, model).items():
            timed(name, ask)
        ngrams = write_ngrams(Path(folder, "5gram"), corpus, 2_000_000)
        timed("two models from 2M lines of 5-grams", lambda: wv.train_ngrams(ngrams))


if __name__ == "__main__":
    main()
