"""Generated inputs of any size. Their vocabulary keeps growing, and starts with English words for the word lists."""

from functools import cache

import numpy as np

from tests.benchmarks import synthetic

FILES = 1000
_TAGS = np.array(["NOUN", "VERB", "ADJ", "NOUN", "ADV", "PROPN"], object)
_RELATIONS = np.array(["nsubj", "obj", "amod", "nmod", "advmod", "conj"], object)


@cache
def _english():
    from wvexplorer.corpus.sample import load_sample

    return np.array(load_sample().words, object)


def _spelt(ranks):
    english = _english()
    words, rare = english[np.minimum(ranks, len(english) - 1)], ranks >= len(english)
    words[rare] = [f"x{rank}" for rank in ranks[rare].tolist()]
    return words.tolist()


def _sentences(words):
    return ". ".join(" ".join(words[i : i + 20]).capitalize() for i in range(0, len(words), 20)) + "."


def write_files(folder, tokens, files=FILES):
    """Long documents, with a year and a party."""
    folder.mkdir()
    random = np.random.default_rng(1)
    for number in range(files):
        (folder / f"{number}.txt").write_text(_sentences(_spelt(synthetic.ranks(random, tokens // files))))
    rows = [f"{number}.txt,{1800 + number * 200 // files},{'ab'[number % 2]}" for number in range(files)]
    (folder / "metadata.csv").write_text("\n".join(["file,year,party", *rows]))


def write_posts(path, documents):
    """A table of documents of about ten words, in no order, with a year, a party and an author for every ten."""
    random = np.random.default_rng(2)
    with path.open("w") as file:
        file.write("text,year,party,author\n")
        for start in range(0, documents, 100_000):
            n = min(100_000, documents - start)
            ends = np.cumsum(random.integers(3, 18, n)).tolist()
            words = _spelt(synthetic.ranks(random, ends[-1]))
            years, authors = random.integers(2000, 2024, n), (random.random(n) ** 2 * documents / 10).astype(int)
            for first, end, year, author in zip([0, *ends], ends, years.tolist(), authors.tolist(), strict=False):
                text = _sentences(words[first:end]).replace(",", "")
                file.write(f"{text},{year},{'ab'[author % 2]},user{author}\n")


def write_treebank(path, tokens, length):
    """CoNLL-U with documents of this length. A word always has the same tag and relation, and a random head."""
    random, size = np.random.default_rng(3), min(length, 20)
    with path.open("w") as file:
        for start in range(0, tokens, 100_000):
            ranks = synthetic.ranks(random, min(100_000, tokens - start))
            numbers = np.arange(len(ranks)) % size + 1
            heads, kinds = np.ceil(random.random(len(ranks)) * (numbers - 1)).astype(int), ranks % len(_TAGS)
            columns = numbers.tolist(), _spelt(ranks), _TAGS[kinds], heads.tolist(), _RELATIONS[kinds]
            for i, (number, word, tag, head, relation) in enumerate(zip(*columns, strict=True), start):
                opening = "\n" if number == 1 else ""
                opening += f"# newdoc id = {i // length}\n" if i % length == 0 else ""
                file.write(
                    f"{opening}{number}\t{word}\t{word}\t{tag}\t_\t_\t{head}\t{relation if head else 'root'}\t_\t_\n"
                )


def write_tokens(path, words, stream, starts):
    """Tokenised text, with a line for each of the `starts` in the stream."""
    spelt = np.array(words, object)[stream[stream >= 0]]
    ends = np.cumsum(np.r_[0, stream >= 0])[starts]
    path.write_text("".join(" ".join(line) + "\n" for line in np.split(spelt, ends) if len(line)), "utf-8")
