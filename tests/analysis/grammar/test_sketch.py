"""Word sketches and their lines, against counts taken straight from the files."""

import math
import tarfile
from collections import Counter

import pytest
from scipy.stats import chi2_contingency

import wvexplorer as wv
from tests.parsed import UNIVERSAL, parsed_corpus
from wvexplorer.corpus.grammar import links


def counts(result):
    return {(relation, word): count for relation, word, count, *_ in result.table.rows()}


@pytest.fixture(scope="module")
def lemmas(tmp_path_factory):
    return parsed_corpus(tmp_path_factory.mktemp("parsed"), unit="lemma")


@pytest.mark.parametrize("block", [3, 1000])
def test_a_sketch_has_both_directions_and_prepositions(lemmas, monkeypatch, block):
    monkeypatch.setattr(links, "_BLOCK", block)
    assert counts(wv.word_sketch(lemmas, "farmer")) == {
        ("subject of", "see"): 2,
        ("object of", "see"): 1,
        ("modifier", "old"): 1,
        ("and/or", "miller"): 1,
    }
    assert counts(wv.word_sketch(lemmas, "barn")) == {("object of", "see"): 1, ("… in ~", "see"): 1}
    assert counts(wv.word_sketch(lemmas, "miller", where={"place": ["town"]})) == {
        ("subject of", "see"): 1,
        ("~ of …", "york"): 1,
    }


def test_log_dice(lemmas):
    table = wv.word_sketch(lemmas, "see").table
    assert table.names[:4] == ["relation", "word", "count", "log_dice"]
    scores = {(relation, word): score for relation, word, _, score, *_ in table.rows()}
    assert scores["subject", "farmer"] == pytest.approx(14 + math.log2(2 * 2 / (3 + 3)))
    assert scores["object", "barn"] == pytest.approx(14 + math.log2(2 * 1 / (3 + 2)))


@pytest.mark.parametrize(
    "sentence",
    [
        "cats/cat/NOUN/2/nsubj sit/sit/VERB/0/root on/on/ADP/4/case mats/mat/NOUN/2/obl",
        "cats/cat/NOUN/2/nsubj sit/sit/VERB/0/ROOT on/on/ADP/2/prep mats/mat/NOUN/3/pobj",
        "cats/cat/NOUN/2/sb sit/sit/VERB/0/ROOT on/on/ADP/2/mo mats/mat/NOUN/3/nk",
    ],
)
def test_three_schemes_give_one_sketch_even_without_stop_words(tmp_path, sentence):
    corpus = parsed_corpus(tmp_path, {"a": [sentence]}, stop_list=["on"])
    assert counts(wv.word_sketch(corpus, "sit")) == {("subject", "cats"): 1, ("~ on …", "mats"): 1}
    assert counts(wv.word_sketch(corpus, "mats")) == {("… on ~", "sit"): 1}


def test_german_articles_are_no_modifiers_and_conjuncts_meet(tmp_path):
    sentence = "der/der/DET/3/nk alte/alt/ADJ/3/nk Hund/Hund/NOUN/0/ROOT und/und/CCONJ/3/cd Katzen/Katze/NOUN/4/cj"
    sketch = wv.word_sketch(parsed_corpus(tmp_path, {"a": [sentence]}), "Hund")
    assert counts(sketch) == {("modifier", "alte"): 1, ("and/or", "katzen"): 1}


def test_a_joined_phrase_has_the_relations_of_its_words(tmp_path):
    sentence = "we/we/PRON/2/nsubj love/love/VERB/0/root Hong/Hong/PROPN/4/compound Kong/Kong/PROPN/2/obj"
    others = ["love/love/VERB/0/root"] * 30
    corpus = parsed_corpus(tmp_path, {"a": [sentence] * 3 + others}, phrases=True, phrase_min_count=2)
    assert counts(wv.word_sketch(corpus, "hong kong")) == {("object of", "love"): 3}


def test_a_single_meeting_does_not_crowd_out_a_repeated_one(tmp_path):
    sentences = [f"{word}/{word}/ADJ/2/amod tea/tea/NOUN/0/root" for word in ("hot", "hot", "zany")]
    corpus = parsed_corpus(tmp_path, {"a": sentences + ["hot/hot/ADJ/0/root"] * 20})
    assert [wv.word_sketch(corpus, "tea", n=n).table["word"] for n in (1, 2)] == [["hot"], ["zany", "hot"]]


def test_minor_relations_and_a_word_of_two_classes(tmp_path):
    corpus = parsed_corpus(tmp_path)
    assert "include the minor ones" in wv.word_sketch(corpus, "the").notes[0]
    assert counts(wv.word_sketch(corpus, "a", minor=True)) == {("det of", "farmer"): 1}
    assert "NOUN (1) and VERB (1)" in wv.word_sketch(corpus, "saw").notes[0].replace(", ", " and ")
    assert counts(wv.word_sketch(corpus, "saw_NOUN")) == {("object of", "saw"): 1}


def test_mistakes(lemmas, toy):
    for call, message in [
        (lambda: wv.word_sketch(toy, toy.words[0]), "is not parsed"),
        (lambda: wv.word_sketch(lemmas, "old farmer"), "more than one word"),
        (lambda: wv.concordance(lemmas, "see", relation="objet"), "no relation called"),
        (lambda: wv.concordance(lemmas, "see_NN"), "choose from ADJ, ADP"),
        (lambda: wv.concordance(lemmas, "barn_VERB"), "No word in the corpus matches"),
        (lambda: wv.sketch_difference(lemmas, "see", "barn", by="place", group="farm"), "Both a second word"),
    ]:
        with pytest.raises(wv.UserError, match=message):
            call()


@pytest.mark.parametrize("unit", ["form", "lemma", "lemma_pos"])
def test_search_by_form_lemma_and_tag(tmp_path, unit):
    corpus = parsed_corpus(tmp_path, UNIVERSAL, unit=unit)
    for query, found in {
        "{see}": ["saw", "see", "sees"],
        "saw{see}": ["saw"],
        "*s{see}_VERB": ["sees"],
        "saw_noun": ["saw"],
        "_ADJ {farmer}": ["old farmer"],
        "{see} the _N*": ["saw the saw"],
        "old_ADJ|york_PROPN": ["old", "York"],
        "{barn|miller}_NOUN|PROPN": ["barn", "millers", "barns", "miller"],
    }.items():
        assert wv.concordance(corpus, query).table["word"] == found, query


def test_difference_of_two_words_and_of_two_groups(lemmas):
    words = wv.sketch_difference(lemmas, "farmer", "miller").table
    found = {row[:2]: row[2:4] for row in words.rows()}
    assert (found["subject of", "see"], found["modifier", "old"], found["~ of …", "york"]) == ((2, 1), (1, 0), (0, 1))
    groups = wv.sketch_difference(lemmas, "see", by="place").table
    subjects = [row for row in groups.rows() if row[0] == "subject"]
    assert [row[1:4] for row in subjects] == [("farmer", 2, 0), ("miller", 0, 1)]
    expected = chi2_contingency([[2, 0], [0, 1]], False, "log-likelihood").statistic
    assert [row[6] for row in subjects] == pytest.approx([expected, -expected])
    assert subjects[0][5] is None


def test_counts_equal_the_treebank_and_their_lines(data):
    path, straight = data / "corpora/parsed/gum.tar.xz", Counter()
    with tarfile.open(path) as archive:
        text = "\n".join(archive.extractfile(each).read().decode() for each in archive if each.name.endswith(".conllu"))
    names = {"obj": "object", "nsubj": "subject", "amod": "modifier", "conj": "and/or"}
    for sentence in text.split("\n\n"):
        rows = {row[0]: row for line in sentence.split("\n") if (row := line.split("\t"))[0].isdecimal()}
        for row in rows.values():
            row[2] = row[2].lower()
        for row in rows.values():
            head = rows.get(row[6])
            if head and head[2] in ("make", "way") and row[2].isalpha():
                cases = [each[2] for each in rows.values() if each[6] == row[0] and each[7] == "case"]
                marked = cases and row[7] in ("obl", "nmod", "obl:agent")
                name = f"~ {cases[0]} …" if marked else names.get(row[7].removesuffix(":outer"))
                straight[head[2], name, row[2]] += bool(name)
            if head and row[2] in ("make", "way") and row[7] == "conj" and head[2].isalpha():
                straight[row[2], "and/or", head[2]] += 1
    corpus = wv.load_corpus(path, unit="lemma")
    for word in ("make", "way"):
        sketch = wv.word_sketch(corpus, f"{{{word}}}", n=10_000)
        found = {key: n for key, n in counts(sketch).items() if key[0] in names.values() or key[0][0] == "~"}
        expected = {key[1:]: n for key, n in straight.items() if key[0] == word and n}
        assert {key: n for key, n in found.items() if key[1].isalpha()} == expected and len(expected) > 90
        for row in range(0, len(sketch.table), 25):
            lines = wv.concordance(corpus, sketch.query, **sketch.lines_options(row))
            assert len(lines.table) == sketch.table["count"][row]


def test_a_collocate_of_one_document_is_not_typical_of_a_word(tmp_path):
    def uses(noun, adjective, times):
        return [f"{adjective}/{adjective}/ADJ/2/amod {noun}/{noun}/NOUN/0/root"] * times

    usual = uses("mill", "old", 6) + uses("barn", "old", 6) + uses("barn", "red", 3)
    documents = {f"d{i}": usual + uses("mill", "dark", 30 * (i == 0)) for i in range(10)}
    table = wv.sketch_difference(parsed_corpus(tmp_path, documents), "mill", "barn").table
    found = {word: (abs(g2) > 10.83, side) for _, word, *_, g2, side in table.rows()}
    assert (found["dark"], found["red"]) == ((True, ""), (True, "barn"))
