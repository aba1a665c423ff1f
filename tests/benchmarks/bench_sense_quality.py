"""Senses and change against people's labels.

    python -m tests.benchmarks.bench_sense_quality JUDGED (senses | examples | change) [--encoder NAME] [--tuning]

JUDGED holds coarse-senses.csv.xz (CoarseWSD-20), dwug-en-uses.csv.xz and dwug-en-gold.csv. Every other word of each set
is held out: choose settings with --tuning, which scores the rest. Each large sense of a CoarseWSD word is also given
alone, as a word with one sense. `change` scores all words, and prints its time.
"""

import argparse
import csv
import lzma
import time
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
from scipy.stats import spearmanr
from sklearn.metrics import adjusted_rand_score

import wvexplorer as wv
from wvexplorer.analysis.senses.encoders.encode import ENGLISH
from wvexplorer.corpus.importing.load import corpus_from_texts


def read(path):
    with (lzma.open if path.suffix == ".xz" else open)(path, "rt", encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def words_of(path, tuning):
    rows = defaultdict(list)
    for row in read(path):
        if row["sense"] != "-1":
            rows[row["word"]].append(row)
    return sorted(rows.items())[not tuning :: 2]


def labelled(word, rows, encoder):
    """The corpus, its automatic senses, and the true sense of a result's lines."""
    corpus = corpus_from_texts([row["text"] for row in rows])
    found = wv.word_senses(corpus, word, encoder=encoder, download=True)
    return corpus, found, lambda result: np.array([rows[document]["sense"] for document in result.documents])


def senses(folder, encoder, tuning):
    coarse = words_of(folder / "coarse-senses.csv.xz", tuning)
    single = [
        (word, [row for row in rows if row["sense"] == sense])
        for word, rows in coarse
        for sense, size in Counter(row["sense"] for row in rows).most_common(2)
        if 60 <= size < len(rows)
    ]
    sets = {"CoarseWSD": coarse, "one sense": single, "DWUG": words_of(folder / "dwug-en-uses.csv.xz", tuning)}
    for name, words in sets.items():
        results = (labelled(word, rows, encoder) for word, rows in words)
        scores = [adjusted_rand_score(truth(found), found.labels) for _, found, truth in results]
        print(f"{name}: mean adjusted Rand index {np.mean(scores):.3f} over {len(scores)} words")


def examples(folder, encoder, tuning):
    random, scores = np.random.default_rng(1), []
    for word, rows in words_of(folder / "coarse-senses.csv.xz", tuning):
        corpus, first, truth = labelled(word, rows, encoder)
        for _ in range(20 if len(set(truth(first))) > 1 else 0):
            sorting = {
                sense: random.choice(first.places[truth(first) == sense], 3, replace=False).tolist()
                for sense in np.unique(truth(first))
            }
            found = wv.word_senses(corpus, word, encoder=encoder, sorting=sorting)
            rest = found.confidence < 1
            scores.append(((truth(found) == found.table["sense"])[rest].mean(), found.confidence[rest].mean()))
    print("Three examples a sense: {:.1%} of the others right, with confidence {:.1%}".format(*np.mean(scores, axis=0)))


def change(folder, encoder, _):
    rows, gold = read(folder / "dwug-en-uses.csv.xz"), read(folder / "dwug-en-gold.csv")
    corpus = corpus_from_texts([row["text"] for row in rows], {"period": [row["period"] for row in rows]})
    gold, start = {row["word"]: float(row["graded_change"]) for row in gold}, time.perf_counter()
    table = wv.change_in_context(corpus, list(gold), by="period", encoder=encoder, download=True).table
    rho = spearmanr(table["score"], [gold[word] for word in table["word"]]).statistic
    print(f"Spearman's correlation {rho:.3f} over {len(table)} words, in {time.perf_counter() - start:.0f} s")


def main():
    tasks = {task.__name__: task for task in (senses, examples, change)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("judged", type=Path)
    parser.add_argument("task", choices=tasks)
    parser.add_argument("--encoder", default=ENGLISH)
    parser.add_argument("--tuning", action="store_true")
    given = parser.parse_args()
    tasks[given.task](given.judged, given.encoder, given.tuning)


if __name__ == "__main__":
    main()
