"""Correct a corpus inside a project, and open a store for the first time and again.

python -m tests.benchmarks.bench_corrections [PATH]
"""

import shutil
import sys
import tempfile
from pathlib import Path

import wvexplorer as wv
from tests.benchmarks.bench_corpus import timed
from wvexplorer.corpus.sample import load_sample


def main():
    corpus = wv.load_corpus(sys.argv[1]) if sys.argv[1:] else load_sample()
    print(corpus)
    with tempfile.TemporaryDirectory() as root:
        copy = shutil.copytree(corpus.store.folder, Path(root, "copy"))
        for label in ("open a copied store for the first time", "open it again"):
            timed(label, lambda: wv.Corpus.open(copy))
    project = wv.Project.scratch()
    name = project.add_corpus(corpus).name
    for label, correct in {
        "correct a first cell": lambda now: wv.set_metadata(now, "year", 1900, [0]),
        "correct another": lambda now: wv.set_metadata(now, "year", 1901, [0]),
        "remove a document": lambda now: wv.remove_documents(now, [0]),
        "add it again": lambda now: wv.add_texts(now, corpus.select([0])),
        "cut into passages of 2,000 words": wv.cut_into_passages,
    }.items():
        timed(label, lambda correct=correct: project.replace_corpus(name, correct(project.corpus(name))))
    project.discard()


if __name__ == "__main__":
    main()
