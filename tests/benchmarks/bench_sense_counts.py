"""How often the automatic number of senses is right, on SemCor's sense-tagged nouns.

    python -m tests.benchmarks.bench_sense_counts SEMCOR (--encoder NAME | --model FILE) [--tuning]

SEMCOR is the folder of NLTK's XML edition. A word is given either in its commonest sense alone, or in that sense and
one from another of WordNet's broad classes (such as act and artefact). Every other word is held out: choose thresholds
with --tuning, which counts the rest.
"""

import argparse
from collections import defaultdict
from pathlib import Path
from xml.etree import ElementTree

import numpy as np

import wvexplorer as wv
from wvexplorer.analysis.senses.clustering import find_senses
from wvexplorer.analysis.senses.encoders.encode import encode
from wvexplorer.analysis.senses.encoders.interface import EncoderOptions, Use

WORDS = 40  # of each kind


def tagged_nouns(folder):
    """word -> sense -> uses"""
    found = defaultdict(lambda: defaultdict(list))
    for path in sorted(folder.glob("brown[12]/tagfiles/*.xml")):
        for sentence in ElementTree.parse(path).iter("s"):
            words = [each.text.replace("_", " ") for each in sentence]
            for i, each in enumerate(sentence):
                sense = each.get("lexsn", "")
                if sense.startswith("1:") and ";" not in sense and not each.get("pn") and words[i].isalpha():
                    use = Use(" ".join([*words[:i], ""]), words[i], " ".join(["", *words[i + 1 :]]))
                    found[words[i].lower()][sense].append(use)
    return found


def cases(folder):
    """The words with one sense and those with two, each as a list of uses for every sense."""
    one, two = [], []
    for _, senses in sorted(tagged_nouns(folder).items()):
        (main, uses), *rest = sorted(senses.items(), key=lambda each: -len(each[1]))
        others = [each for sense, each in rest if sense[2:4] != main[2:4] and len(each) >= 15]
        if others:
            two.append([uses[:40], others[0][:40]])
        elif len(uses) >= 60:
            one.append([uses[:70]])
    return [[kind[i] for i in np.random.default_rng(1).permutation(len(kind))[:WORDS]] for kind in (one, two)]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("semcor", type=Path)
    parser.add_argument("--encoder", default="")
    parser.add_argument("--model", type=wv.load_vectors)
    parser.add_argument("--tuning", action="store_true")
    given = parser.parse_args()

    def senses_found(senses):
        uses = [use for each in senses for use in each]
        vectors = encode(uses, given.model, EncoderOptions(encoder=given.encoder), None, wv.Progress()).standardised
        return find_senses(vectors[vectors.any(axis=1)], None, 1, bool(given.encoder)).max() + 1

    for name, words in zip(("one sense", "two senses"), cases(given.semcor), strict=True):
        found = [senses_found(word) for word in words[not given.tuning :: 2]]
        one, two, more = np.bincount(np.minimum(found, 3), minlength=4)[1:]
        print(f"Of {len(found)} words with {name}, {one} get one, {two} get two and {more} get more.")


if __name__ == "__main__":
    main()
