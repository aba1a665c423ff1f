from math import log2

import pytest
from scipy.stats import chi2_contingency

from wvexplorer.analysis.texts.collocates import CollocateOptions, collocates
from wvexplorer.analysis.texts.concordance import ConcordanceOptions, concordance
from wvexplorer.corpus.importing.load import corpus_from_texts

TEXTS = ["strong tea now. " * 3 + "weak tea. strong man. now then now.", "tea tea man. strong tea"]


def test_scores_match_their_formulas():
    options = CollocateOptions(window=1, min_count=1)
    table = collocates(corpus_from_texts(TEXTS), "tea", options, documents=[0]).table.to_pandas().set_index("word")
    strong = table.loc["strong"]  # 16 words; the 4 of "tea" have 7 neighbours, 3 of them among the 4 of "strong"
    assert (strong["count"], strong["left"], strong["right"], strong["frequency"]) == (3, 3, 0, 4)
    assert strong["pmi"] == pytest.approx(log2(3 / (7 * 4 / 16)))
    assert strong["log_dice"] == pytest.approx(14 + log2(6 / 8))
    g2 = chi2_contingency([[3, 4], [5, 20]], correction=False, lambda_="log-likelihood").statistic
    assert strong["log_likelihood"] == pytest.approx(g2)


@pytest.mark.parametrize("measure", ["pmi", "log_dice", "log_likelihood"])
def test_each_count_is_the_lines_that_it_opens(measure):
    corpus = corpus_from_texts(TEXTS)
    table = collocates(corpus, "tea", CollocateOptions(measure=measure, min_count=1)).table
    assert table[measure] == sorted(table[measure], reverse=True)
    assert table["count"] == [len(concordance(corpus, "tea", ConcordanceOptions(near=w)).table) for w in table["word"]]


@pytest.mark.parametrize(("document", "advice"), [(0, "lower the minimum count"), (1, "look in more documents")])
def test_no_collocates_is_explained(document, advice):
    result = collocates(corpus_from_texts(["alone", ""]), "alone", documents=[document])
    assert len(result.table) == 0 and advice in result.notes[0]
