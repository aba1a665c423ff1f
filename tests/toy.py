"""Generated text in which every sentence keeps to one topic."""

import numpy as np

TOPICS = {
    "water": "water river lake stream sea boat fish shore rain flood wave bridge".split(),
    "money": "money coin tax debt loan price trade market wage gold profit credit".split(),
    "family": "king queen man woman he she his her father mother son daughter".split(),
}
COMMON = "the of and a to in bank".split()


def toy_texts(documents=60, sentences=40, seed=0):
    random = np.random.default_rng(seed)
    texts = {}
    for number in range(documents):
        lines = []
        for topic in random.choice(list(TOPICS), sentences, p=random.dirichlet([0.7] * len(TOPICS))):
            words = np.where(random.random(10) < 0.7, random.choice(TOPICS[topic], 10), random.choice(COMMON, 10))
            lines.append(" ".join(words).capitalize() + ".")
        texts[f"text {number}"] = "\n".join(lines)
    return texts


def toy_corpus():
    from wvexplorer.corpus.importing.load import corpus_from_texts

    texts = toy_texts()
    metadata = {"year": [1900 + i for i in range(len(texts))], "party": ["Left", "Right"] * (len(texts) // 2)}
    return corpus_from_texts(texts, metadata).renamed("Toy")
