"""Files in the formats of the Google Books n-grams, counted from generated text."""

from collections import Counter, defaultdict

from tests.toy import toy_texts

YEARS = (1901, 1905, 1911, 1915)


def sentences_by_year():
    """From 1910 on, “river” and “coin” have changed places."""
    found = {}
    for year in YEARS:
        swap = {"river": "coin", "coin": "river"} if year >= 1910 else {}
        lines = "\n".join(toy_texts(4, seed=year, topics=(9, 9, 9)).values()).replace(".", "").split("\n")
        found[year] = [[swap.get(word.lower(), word) for word in line.split()] for line in lines]
    return found


def ngram_lines(sentences, order=3, version=2, tagged=False):
    counts = defaultdict(Counter)
    for year, each in sentences.items():
        for sentence in each:
            words = ["_START_"] * (order - 1) + sentence + ["."] * (order - 2) + ["_END_"]
            for i in range(len(words) - order + 1):
                plain = words[i : i + order]
                copies = (
                    [[f"{plain[0]}_NOUN", *plain[1:]], [*plain[:-1], "_VERB_"], [*plain[:-1], ",_."]] if tagged else []
                )
                for ngram in (plain, *copies):
                    counts[" ".join(ngram)][year] += 1
    if version == 2:
        return "".join(f"{ngram}\t{year}\t{n}\t1\n" for ngram, by_year in counts.items() for year, n in by_year.items())
    return "".join(
        "\t".join([ngram, *(f"{year},{n},1" for year, n in by_year.items())]) + "\n"
        for ngram, by_year in counts.items()
    )
