"""Word sketches on 15M tokens, and tagging beside spaCy by itself.

python -m tests.benchmarks.bench_grammar PARSED              a CoNLL-U corpus, repeated to 15M tokens
python -m tests.benchmarks.bench_grammar TEXTS --tagger NAME
"""

import argparse
import time

import numpy as np

import wvexplorer as wv
from wvexplorer.base.compute.threads import cores
from wvexplorer.corpus.writing.splice import splice

TOKENS = 15_000_000


def timed(label, work):
    wall, cpu = time.perf_counter(), time.process_time()
    work()
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    print(f"{label:40}{1000 * wall:9.0f} ms {1000 * cpu:9.0f} ms of this process's CPU", flush=True)
    return wall


def sketches(small):
    wv.word_sketch(small, small.words[0])  # load or compile the kernel
    extent = small.extent.take(np.tile(np.arange(small.n_documents), -(-TOKENS // small.n_tokens)))
    names = list(map(str, range(len(extent))))
    corpus = wv.Corpus.of(splice([(small.store, extent)], names, {}, wv.Progress(), lexicon=small.lexicon))
    print(corpus)
    for word in [corpus.words[min(rank, len(corpus.words) - 1)] for rank in (3000, 1000, 300, 100, 50, 20, 5, 1, 0)]:
        timed(f"{word} ({corpus.counts[word]:,} uses)", lambda word=word: wv.word_sketch(corpus, word))


def tagging(corpus, tagger):
    """spaCy has the same components and cores, and is timed from its import, as our processes are."""

    def plain():
        import spacy

        nlp = spacy.load(tagger, exclude=["ner"])
        texts = (" ".join(corpus.document_text(i).split()) for i in range(corpus.n_documents))
        for _ in nlp.pipe(texts, batch_size=16, n_process=cores()):
            pass

    ours = timed("tag_corpus", lambda: wv.tag_corpus(corpus, tagger=tagger))
    print(f"{corpus.n_tokens:,} words; {ours / timed('spaCy', plain):.2f} times spaCy's time")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus")
    parser.add_argument("--tagger", help="an installed pipeline, or the folder of its config.cfg")
    arguments = parser.parse_args()
    if arguments.tagger:
        tagging(wv.load_corpus(arguments.corpus), arguments.tagger)
    else:
        sketches(wv.load_corpus(arguments.corpus, unit="lemma"))


if __name__ == "__main__":
    main()
