import gzip
import zipfile
from collections import Counter

import numpy as np
import pytest
from scipy.stats import chi2_contingency

import wvexplorer as wv
from tests.ngrams import ngram_lines, sentences_by_year
from tests.toy import TOPICS
from wvexplorer.cli.main import main
from wvexplorer.corpus.counts import ngrams
from wvexplorer.corpus.counts.ngrams import NgramCounts, Span

SENTENCES = sentences_by_year()


def written(folder, name, text):
    (folder / name).write_bytes(gzip.compress(text.encode()) if name.endswith(".gz") else text.encode())
    return folder / name


@pytest.mark.parametrize(("order", "version", "name"), [(2, 2, "a.txt"), (3, 3, "a.gz"), (5, 2, "a.zip")])
def test_the_counts_are_those_of_the_text(tmp_path, monkeypatch, order, version, name):
    monkeypatch.setattr(ngrams, "_BUFFER", 5000)
    text = ngram_lines(SENTENCES, order, version, tagged=True)
    if name.endswith(".zip"):
        with zipfile.ZipFile(tmp_path / name, "w") as archive:
            archive.writestr("a.csv", text)
    else:
        written(tmp_path, name, text)
    found, progress = NgramCounts([tmp_path], 10, range(1902, 3000), wv.Progress()), wv.Progress()
    assert found.spans == [Span(1905, 1905), Span(1911, 1915)]
    sentences = [[word.lower() for word in each] for year in (1911, 1915) for each in SENTENCES[year]]
    counts = dict(zip(found.words, found.word_counts(found.spans[1], progress), strict=True))
    assert counts == {"": 0, **Counter(word for each in sentences for word in each)}
    expected, weights = np.zeros((len(found.words),) * 2), 1 / np.arange(1, 5)
    for ids in ([found.words.index(word) for word in each] for each in sentences):
        for distance in range(1, order):
            np.add.at(expected, (ids[:-distance], ids[distance:]), weights[distance - 1])
    pairs = found.pairs(found.spans[1], np.arange(1, len(found.words)), weights, 1, 1, progress)
    assert pairs.toarray() == pytest.approx((expected + expected.T)[1:, 1:])


def test_nothing_counts_twice(tmp_path):
    alone = wv.train_ngrams(written(tmp_path, "3gram", ngram_lines(SENTENCES)), dim=4)
    written(tmp_path, "3gram.gz", ngram_lines(SENTENCES))
    written(tmp_path, "2gram", ngram_lines(SENTENCES, 2))
    written(tmp_path, "totalcounts.txt", " \t1901,500,20,3\t1905,600,20,3")
    for first, second in zip(alone, wv.train_ngrams(tmp_path, dim=4), strict=True):
        assert np.array_equal(first.counts, second.counts) and np.array_equal(first.vectors, second.vectors)
    written(tmp_path, "newer", ngram_lines(SENTENCES, version=3))
    with pytest.raises(wv.UserError, match="another version"):
        wv.train_ngrams(tmp_path)


@pytest.mark.parametrize("algorithm", ["svd", "glove"])
def test_a_model_is_the_one_that_the_text_gives(tmp_path, algorithm):
    source = written(tmp_path, "a", ngram_lines(SENTENCES))
    (model,) = wv.train_ngrams(source, algorithm=algorithm, dim=30, last_year=1909)
    text = "\n".join(" ".join(sentence) for year in (1901, 1905) for sentence in SENTENCES[year])
    expected = wv.train(wv.corpus_from_texts([text], tokeniser="whitespace"), algorithm, dim=30, window=2)
    assert model.words == expected.words
    cosines = [(each.unit @ each.unit.T)[np.triu_indices(len(each), 1)] for each in (model, expected)]
    assert np.corrcoef(cosines)[0, 1] > 0.9


def test_the_models_show_a_planted_change(tmp_path):
    source = written(tmp_path, "a.gz", ngram_lines(SENTENCES, version=3))
    assert not main(["ngrams", str(source), "-o", str(tmp_path / "out"), "--dim", "12", "-q"])
    models = [wv.load_vectors(tmp_path / "out" / name) for name in ("1911-1915.wvx", "1901-1905.wvx")]
    found = wv.word_in_models(models, "river", compare_with=[*TOPICS["water"][2:8], *TOPICS["money"][2:8]])
    assert found.periods == ("1901–1905", "1911–1915") and found.table["tokens"] == [3200, 3200]
    water, money = np.reshape(list(found.similarities.values()), (2, 6, 2)).mean(axis=1)
    assert water[0] > money[0] + 0.2 and water[1] < money[1] - 0.2
    figures = written(tmp_path, "outside.csv", "year,share\n1903,0.8\n1912,0.1\n1950,0.5\n")
    trend = wv.bias_in_models(models, "lake, sea, boat", "tax, debt, loan", "river", figures).table
    assert trend["leaning"][0] > 0 > trend["leaning"][1] and trend["figure"] == [0.8, 0.1]
    tests = wv.weat_in_models(models, "river, fish", "coin, gold", "lake, sea, boat", "tax, debt, loan").table
    assert tests["effect_size"][0] > tests["effect_size"][1] + 1


def test_periods_are_ranked_dated_and_counted_but_not_tested(tmp_path):
    sentences = SENTENCES | {1915: [*SENTENCES[1915], *[["the", "wireless", "bank"]] * 40]}
    source = written(tmp_path, "a", ngram_lines(sentences, version=3))
    models = wv.train_ngrams(source, dim=8, period_length=1, equal_size=False)
    dated, rising = wv.trends_in_models(models[::-1], min_count=5), wv.rise_and_fall_in_models(models)
    assert set(dated.table["word"][:2]) == {"river", "coin"} and dated.table["year"][:2] == [1911, 1911]
    river = dated.table["word"].index("river")
    assert dated.table["near_first"][river].split(", ")[0] in TOPICS["water"]
    assert dated.table["near_second"][river].split(", ")[0] in TOPICS["money"]
    assert (rising.table["word"][0], rising.table["year"][0]) == ("wireless", 1915)
    key = wv.keyness_in_models(models, group="1915", against="1901")
    late, early = (Counter(word.lower() for each in sentences[year] for word in each) for year in (1915, 1901))
    table = [[each["the"], each.total() - each["the"]] for each in (late, early)]
    assert key.table["word"][0] == "wireless"
    assert key.table["log_likelihood"][key.table["word"].index("the")] == pytest.approx(
        chi2_contingency(table, False, "log-likelihood")[0]
    )
    assert not any({"significant", "p_value"} & set(each.table.names) for each in (dated, rising, key))
    with pytest.raises(wv.UserError, match="two or more periods"):
        wv.trends_in_models(models[:1])


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"river\t1901\t5\t2\n", "single words"),
        (b"The river is wide.\n", "no n-grams"),
        (b"the river\t1901\t5\t2\nthe sea\t1901\t5\n", "line 2"),
        (b"the river\t1901,5,2\t1902,-5,2\n", "line 1"),
        (gzip.compress(ngram_lines(SENTENCES).encode())[:-500], "cut short"),
    ],
    ids=range(5),
)
def test_bad_files_are_named(tmp_path, data, said):
    (tmp_path / "a").write_bytes(data)
    with pytest.raises(wv.UserError, match=said):
        wv.train_ngrams(tmp_path / "a")


def test_what_needs_documents_says_that_there_are_none(tmp_path):
    with pytest.raises(wv.UserError, match="no documents"):
        wv.load_corpus(written(tmp_path, "a.gz", ngram_lines(SENTENCES)))
