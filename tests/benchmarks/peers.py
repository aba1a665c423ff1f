"""The trainers that ours are measured against. Each returns (words, vectors, seconds)."""

import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np


def gensim_word2vec(path, algorithm, *, dim, window, negative, epochs, min_count, sample, seed, threads):
    """Train in `corpus_file` mode, gensim's fastest; building the vocabulary is not timed."""
    from gensim.models import FastText, Word2Vec

    model = (FastText if algorithm == "fasttext" else Word2Vec)(
        sg=algorithm != "cbow",
        vector_size=dim,
        window=window,
        negative=negative,
        min_count=min_count,
        sample=sample,
        seed=seed,
        workers=threads,
    )
    model.build_vocab(corpus_file=str(path))
    start = time.perf_counter()
    model.train(corpus_file=str(path), total_words=model.corpus_total_words, epochs=epochs)
    return model.wv.index_to_key, model.wv.vectors, time.perf_counter() - start


def stanford_glove(build, path, *, dim, window, epochs, min_count, x_max, seed, threads):
    """Run Stanford's programs from the folder `build`; counting the vocabulary is not timed."""
    with tempfile.TemporaryDirectory() as work:

        def run(line, source, target):
            program, *flags = line.split()
            with open(Path(work, source), "rb") as stdin, open(Path(work, target), "wb") as stdout:
                command = [Path(build, program).resolve(), "-verbose", "0", *flags]
                subprocess.run(command, stdin=stdin, stdout=stdout, stderr=subprocess.DEVNULL, cwd=work, check=True)

        text = Path(path).resolve()
        run(f"vocab_count -min-count {min_count}", text, "vocab")
        start = time.perf_counter()
        run(f"cooccur -memory 4 -vocab-file vocab -window-size {window}", text, "cells")
        run(f"shuffle -memory 4 -seed {seed}", "cells", "shuffled")
        run(
            f"glove -input-file shuffled -vocab-file vocab -save-file out -binary 1 -seed {seed} "
            f"-threads {threads} -x-max {x_max} -iter {epochs} -vector-size {dim}",
            "vocab",
            "log",
        )
        seconds = time.perf_counter() - start
        words = [line.split(" ")[0] for line in Path(work, "vocab").read_text("utf-8").split("\n")[:-1]]
        target, context = np.fromfile(Path(work, "out.bin")).reshape(2, len(words), dim + 1)[:, :, :dim]
    return words, (target + context).astype(np.float32), seconds
