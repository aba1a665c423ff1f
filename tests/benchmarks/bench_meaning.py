"""How good and how quick the comparison of contexts is.

python -m tests.benchmarks.bench_meaning times [--copies 8]     the sample, copied to about 15M tokens, or --corpus PATH
python -m tests.benchmarks.bench_meaning planted|dates|chance|chance_in_time [--seeds 11 12] [--model blend]
python -m tests.benchmarks.bench_meaning latin                  needs WVEXPLORER_TEST_DATA
"""

import argparse
import csv
import os
import shutil
import tarfile
import tempfile
import time
from collections import Counter
from pathlib import Path

import numpy as np
from scipy.stats import spearmanr

import wvexplorer as wv
from tests.planted import choose_words, plant, random_halves
from wvexplorer.corpus.sample import load_sample


def rows(result):
    return {
        row[0]: dict(zip(result.table.names, row, strict=True), rank=i) for i, row in enumerate(result.table.rows())
    }


def model_for(corpus, arguments):
    return wv.train(corpus, arguments.model) if arguments.model else None


def times(corpus, arguments):
    if not arguments.corpus:
        corpus = corpus.select(np.tile(np.arange(corpus.n_documents), arguments.copies))
    wv.trends(corpus.select(range(40)), by=arguments.by)  # compiles
    print(corpus)
    word = corpus.words[300]
    for name, *given in (
        ("change",),
        ("trends",),
        ("rise_and_fall",),
        ("compare_meaning", word),
        ("typical_lines", word),
    ):
        start, cpu = time.perf_counter(), time.process_time()
        size = len(getattr(wv, name)(corpus, *given, by=arguments.by).table)
        print(f"{name}: {time.perf_counter() - start:.1f} s, CPU {time.process_time() - cpu:.1f} s, {size:,} rows")


def planted(corpus, arguments):
    """As bench_change does for the aligned models."""
    tally = Counter()
    for seed in arguments.seeds:
        halves = random_halves(corpus, seed)
        words = choose_words(corpus, halves, 20, seed)
        thinned = [word for word in choose_words(corpus, halves, 10, seed + 100, 250, 5000) if word not in words]
        texts = plant(corpus, halves, words[:10], words[10:], thinned, lost=0.9)
        found = rows(wv.change(texts, by="half", model=model_for(texts, arguments)))
        for word, row in found.items():
            kind = (
                "swapped"
                if word in words[:10]
                else "half"
                if word in words
                else "rarer"
                if word in thinned
                else "other"
            )
            tally[kind] += 1
            tally[f"{kind}, significant"] += bool(row["significant"])
            tally[f"{kind}, and in the top 20"] += bool(row["significant"]) and row["rank"] < 20
            tally[f"{kind}, called frequency"] += row["kind"] == "frequency"
    for name in sorted(tally):
        print(f"{name}: {tally[name]:,}")


def dates(corpus, arguments):
    """Swaps from a known year on, in texts whose years are real or shuffled."""
    for name in ("real", "shuffled"):
        tally = Counter()
        for seed in arguments.seeds:
            random = np.random.default_rng(seed)
            years = np.array(corpus.metadata["year"])
            years, turn = years if name == "real" else random.permutation(years), random.integers(1840, 1980)
            later = (years >= turn).astype(int)
            words = choose_words(corpus, later, 20, seed)
            texts = wv.set_metadata(plant(corpus, later, words), "year", years.tolist())
            found = rows(wv.trends(texts, model=model_for(texts, arguments)))
            for row in map(found.pop, words):
                tally["planted"] += 1
                tally["significant"] += bool(row["significant"])
                tally["within a twentieth of the span"] += abs(row["year"] - turn) <= np.ptp(years) / 20
                tally["in the interval"] += row["low"] < turn <= row["high"]
            tally["others"] += len(found)
            tally["others significant"] += sum(bool(row["significant"]) for row in found.values())
        print(f"{name} years:", {key: int(value) for key, value in tally.items()})


def chance(corpus, arguments):
    """Labels that mean nothing, given to documents or, where `together` must then allow for it, to presidents."""
    presidents = np.unique(corpus.metadata["president"], return_inverse=True)[1]
    singles, model = np.arange(corpus.n_documents), model_for(corpus, arguments)
    for name, units, share, options in (
        ("halves", singles, 0.5, {}),
        ("a tenth against the rest", singles, 0.1, {}),
        ("halves, allowing for decade", singles, 0.5, {"hold": "decade"}),
        ("presidents, taken as documents", presidents, 0.5, {"together": "none"}),
        ("presidents, found to belong together", presidents, 0.5, {}),
    ):
        flagged, single = [], []
        for seed in arguments.seeds:
            random = np.random.default_rng(seed)
            chosen = random.permutation(units.max() + 1) < share * units.max()
            texts = wv.set_metadata(corpus, "label", ["AB"[each] for each in chosen[units].astype(int)])
            flags = [
                each
                for each in wv.change(texts, by="label", model=model, **options).table["significant"]
                if each is not None
            ]
            flagged.append(f"{sum(flags)} of {len(flags):,}")
            for word in random.choice(corpus.words[300:5000], 40):
                table = wv.compare_meaning(texts, word, by="label", match="exact", model=model, **options).table
                single += [(table["p_value"][0] < 0.05, table["low"][0] > 0)] if table["p_value"][0] is not None else []
        low_p, above = np.mean(single, axis=0)
        print(f"{name}: {', '.join(flagged)}; of {len(single)} single words p < 0.05 {low_p:.1%}, low > 0 {above:.1%}")


def chance_in_time(corpus, arguments):
    """When, where presidents have changed dates with each other; and one random half net of the other."""
    presidents = np.unique(corpus.metadata["president"], return_inverse=True)[1]
    years = np.array(corpus.metadata["year"])
    starts = np.array([years[presidents == each].min() for each in range(presidents.max() + 1)])
    for seed in arguments.seeds:
        moved = years + (np.random.default_rng(seed).permutation(starts) - starts)[presidents]
        shuffled = wv.set_metadata(corpus, "year", moved.tolist())
        halved = wv.set_metadata(corpus, "half", ["AB"[each] for each in random_halves(corpus, seed)])
        for name, result in (
            ("presidents shuffled", wv.trends(shuffled)),
            ("the same, by document", wv.trends(shuffled, together="none")),
            ("net of a half", wv.trends(halved, by="half", group="A")),
            ("the same, by document", wv.trends(halved, by="half", group="A", together="none")),
            ("rising, net of a half", wv.rise_and_fall(halved, by="half", group="A", together="none")),
        ):
            print(f"{name}: {result.summary.partition(' words')[0]}")


def latin(_, arguments):
    source = Path(os.environ["WVEXPLORER_TEST_DATA"]) / "judged" / "latinise"
    with tempfile.TemporaryDirectory() as folder, tarfile.open(source / "texts.tar.xz") as archive:
        archive.extractall(folder, filter="data")
        shutil.copy(source / "metadata.csv", folder)
        corpus = wv.load_corpus(folder, tokeniser="whitespace")
    with (source / "gold.csv").open(encoding="utf-8") as file:
        gold = {row["word"]: row for row in csv.DictReader(file)}
    model = model_for(corpus, arguments)
    for words in (list(gold), None):
        found = rows(wv.change(corpus, by="period", words=words, model=model))
        both = [word for word in gold if word in found]
        rho = spearmanr([float(gold[w]["graded_change"]) for w in both], [found[w]["score"] for w in both])[0]
        kinds = Counter((gold[word]["changed"], found[word]["kind"]) for word in both)
        beyond = Counter(gold[w]["changed"] for w in both if found[w]["distance"] - found[w]["control"] > 0.03)
        print(f"beyond the control, however uncertainly, by judgment: {dict(beyond)}")
        print(f"among {len(found):,} words: Spearman {rho:.2f} on {len(both)}; judged changed, kind: {dict(kinds)}")
    early = (np.array(corpus.metadata["period"]) == "BC").astype(int)
    words = choose_words(corpus, early, 40, arguments.seeds[0], 50, 2000)
    texts = wv.set_metadata(plant(corpus, early, words), "creator", list(corpus.metadata["creator"]))
    found = rows(wv.change(texts, by="half"))
    print(f"of 40 words swapped in the BC texts, significant: {sum(bool(found[w]['significant']) for w in words)}")


def main():
    parts = {each.__name__: each for each in (times, planted, dates, chance, chance_in_time, latin)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--corpus")
    parser.add_argument("--by", default="year")
    parser.add_argument("--copies", type=int, default=8)
    parser.add_argument("--seeds", type=int, nargs="+", default=[11, 12, 13, 14, 15])
    parser.add_argument("--model", help="train this method, rather than use the quick model")
    arguments = parser.parse_args()
    parts[arguments.part](wv.load_corpus(arguments.corpus) if arguments.corpus else load_sample(), arguments)


if __name__ == "__main__":
    main()
