"""How good our neighbour lists are beside gensim's, with both sides at their defaults and on the same tokens.

    python -m tests.benchmarks.bench_lists CORPUS...                 English: WordNet, MEN, SimLex-999 and time
    python -m tests.benchmarks.bench_lists CORPUS --pairs FILE       any language: a set of rated pairs, and time
    python -m tests.benchmarks.bench_lists CORPUS --read WORD...     the lists themselves

CORPUS may be `sample`. WordNet 3.0 is read from --wordnet, by default where Debian's wordnet-base puts it.
"""

import argparse
import os
import re
import time
from collections import defaultdict
from pathlib import Path

import numpy as np
import simplemma
from gensim.models import Word2Vec

import wvexplorer as wv
from wvexplorer.corpus.sample import load_sample

ASKED, SHOWN, LEAST_USES, FUNCTION_WORDS = 1500, 10, 20, 100
MOST_SISTERS = 60  # a wider family, such as all kinds of person, says little
POINTER = re.compile(r" (\S\S?) (\d{8}) ([nvar]) [0-9a-f]{4}")


class Thesaurus:
    """Two words are related if they share a synset, have linked ones, or have ones with the same hypernym."""

    def __init__(self, folder):
        self.synsets, self.pointers = defaultdict(set), {}
        for tag, name in zip("nvar", ("noun", "verb", "adj", "adv"), strict=True):
            for line in (folder / f"index.{name}").read_text("latin1").splitlines():
                if line[0] != " ":
                    self.synsets[line.split()[0]].update(offset + tag for offset in re.findall(r"\b\d{8}\b", line))
            for line in (folder / f"data.{name}").read_text("latin1").splitlines():
                found = POINTER.findall(line.partition("|")[0])
                self.pointers[line[:8] + tag] = [(kind, at + to) for kind, at, to in found if kind[0] not in ";-"]

    def senses(self, word):
        return self.synsets[word] | self.synsets[simplemma.lemmatize(word, "en").lower()]

    def relatives(self, word):
        links = [link for synset in self.senses(word) for link in self.pointers[synset]]
        families = [[to for kind, to in self.pointers[up] if kind == "~"] for kind, up in links if kind == "@"]
        return self.senses(word).union(
            (to for _, to in links), *(each for each in families if len(each) <= MOST_SISTERS)
        )

    def precision(self, lists):
        """The share of the neighbours that are related. A word's own forms are passed over."""
        hits = 0
        for word, near in lists.items():
            relatives, others = self.relatives(word), [other for other in near if other[:4] != word[:4]]
            hits += sum(not relatives.isdisjoint(self.senses(other)) for other in others[:SHOWN])
        return hits / SHOWN / len(lists)


def models(corpus, algorithms, seed):
    """Each model with its name and its seconds. gensim's come without counts, so that their lists are its own."""
    stream, words = corpus.stream(), np.array(corpus.words, object)
    sentences = [words[each[:-1]].tolist() for each in np.split(stream, np.flatnonzero(stream < 0)[:-1] + 1)]
    for name, sg in (("gensim skip-gram", 1), ("gensim CBOW", 0)):
        start = time.perf_counter()
        theirs = Word2Vec(sentences, sg=sg, workers=2, seed=seed).wv
        yield name, wv.Embedding(theirs.index_to_key, theirs.vectors), time.perf_counter() - start
    for algorithm in algorithms:
        wv.train(corpus, algorithm, max_words=300, dim=2, epochs=1)  # load or compile the kernels
        start = time.perf_counter()
        model = wv.train(corpus, algorithm, threads=2, seed=seed)
        yield algorithm, model, time.perf_counter() - start


def report(corpus, arguments, thesaurus):
    print(f"{corpus.name}, {corpus.n_tokens:,} tokens")
    frequent = corpus.words[FUNCTION_WORDS : np.count_nonzero(corpus.frequencies >= LEAST_USES)]
    known = [word for word in frequent if thesaurus and word.isalpha() and thesaurus.senses(word)]
    asked, peer_precision, peer_seconds = known[:: max(1, len(known) // ASKED)], 0, None
    for name, model, seconds in models(corpus, arguments.algorithms.split(","), arguments.seed):
        peer_seconds = peer_seconds or seconds
        line = f"  {name:17}{seconds:6.1f} s {peer_seconds / seconds:5.1f}x"
        if thesaurus:
            share = thesaurus.precision({word: wv.neighbours(model, word, n=3 * SHOWN).table["word"] for word in asked})
            peer_precision = max(peer_precision, share) if name.startswith("gensim") else peer_precision
            line += f"  related {share:.3f} {share / peer_precision:4.2f}x"
        for path in arguments.pairs:
            table = wv.evaluate(model, [path]).table
            line += f"  {path.stem} {table['score'][0]:.3f} ({table['coverage'][0]:.0%})"
        print(line, flush=True)
        for word in arguments.read:
            print(f"    {word}:", *wv.neighbours(model, word).table["word"])


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpora", nargs="+")
    parser.add_argument("--algorithms", default="blend,sgns,cbow")
    parser.add_argument("--pairs", type=Path, nargs="*", default=[])
    parser.add_argument("--read", nargs="*", default=[])
    parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"))
    parser.add_argument("--seed", type=int, default=1)
    arguments, thesaurus = parser.parse_args(), None
    if not (arguments.pairs or arguments.read):
        folder, thesaurus = Path(os.environ["WVEXPLORER_TEST_DATA"], "eval/similarity"), Thesaurus(arguments.wordnet)
        arguments.pairs = [folder / "men3000.txt", folder / "simlex999.txt"]
    for name in arguments.corpora:
        report(load_sample() if name == "sample" else wv.load_corpus(name), arguments, thesaurus)


if __name__ == "__main__":
    main()
