"""Generated text in which every sentence keeps to one topic."""

import numpy as np

TOPICS = {
    "water": "water river lake stream sea boat fish shore rain flood wave bridge".split(),
    "money": "money coin tax debt loan price trade market wage gold profit credit".split(),
    "family": "king queen man woman he she his her father mother son daughter".split(),
}
COMMON = "the of and a to in bank".split()


def toy_texts(documents=60, sentences=40, seed=0, topics=(0.7, 0.7, 0.7)):
    random = np.random.default_rng(seed)
    texts = {}
    for number in range(documents):
        lines = []
        for topic in random.choice(list(TOPICS), sentences, p=random.dirichlet(topics)):
            words = np.where(random.random(10) < 0.7, random.choice(TOPICS[topic], 10), random.choice(COMMON, 10))
            lines.append(" ".join(words).capitalize() + ".")
        texts[f"text {number}"] = "\n".join(lines)
    return texts


def toy_corpus():
    from wvexplorer.corpus.importing.load import corpus_from_texts

    texts = toy_texts()
    metadata = {"year": [1900 + i for i in range(len(texts))], "party": ["Left", "Right"] * (len(texts) // 2)}
    return corpus_from_texts(texts, metadata).renamed("Toy")


def leaning_corpus():
    """The same, but the Left talks of water and the Right of money and family."""
    from wvexplorer.corpus.importing.load import corpus_from_texts

    left, right = toy_texts(30, topics=(12, 2, 2)), toy_texts(30, seed=1, topics=(2, 7, 7))
    texts = [text for pair in zip(left.values(), right.values(), strict=True) for text in pair]
    return corpus_from_texts(texts, {"year": list(range(1900, 1960)), "party": ["Left", "Right"] * 30}).renamed(
        "Leaning"
    )
