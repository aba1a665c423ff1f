"""Corrections give what an import of the corrected files would."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wvexplorer as wv
from tests.toy import toy_texts
from wvexplorer.base.progress import Progress
from wvexplorer.corpus import extent
from wvexplorer.corpus.consistency import is_consistent
from wvexplorer.corpus.writing.trimming import has_surplus, trimmed

BODY = "It was a truth that nobody acknowledged. " * 6
TEXTS = {"a/austen-emma.txt": "Tea, café — 茶!\nMore tea.", "b/melville-moby-dick.txt": "The whale.", "notes": "Tea."}


@pytest.fixture(scope="module")
def corpus():
    return wv.corpus_from_texts(TEXTS, {"date": ["1815-12-23", None, None], "year": [1815, 1851, None]})


def words(corpus):
    return [corpus.words[i] if i >= 0 else "|" for i in corpus.stream().tolist()]


def lines(corpus, word):
    return list(wv.concordance(corpus, word).table.rows())


def test_values_are_read_as_an_import_reads_them(corpus):
    edited = wv.set_metadata(corpus, "Code", ["007", " 12 ", np.float64("nan")])
    edited = wv.set_metadata(edited, "YEAR", "c. 1900", "notes")
    edited = wv.set_metadata(edited, "date", "3 May 1816", [0, 1])
    assert edited.metadata["Code"] == ["007", 12, None]
    assert edited.metadata["year"] == [1816, 1851, 1900]  # only the year that came from the date follows it
    assert edited.hash == corpus.hash and corpus.metadata["year"] == [1815, 1851, None]
    assert edited.where({"year": (1890, None)}).passages(5).metadata["year"] == [1900]


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        ("set_metadata", ("year", "soon"), "not a year"),
        ("set_metadata", ("x", [1, 2]), "2 values for 3"),
        ("set_metadata", ("x", 1, ["emma"]), "no document called"),
        ("set_metadata", (" ", 1), "needs a name"),
        ("add_column", ("Year",), "already a column"),
        ("rename_column", ("date", "YEAR"), "already a column"),
        ("remove_column", ("author",), "no column"),
        ("merge_labels", ("year", [1700], 1815), "No document has"),
        ("columns_from_names", ("author-title",), "between braces"),
        ("columns_from_names", ("{a}-{A}",), "twice"),
        ("columns_from_names", ("{a}_{b}",), "No name fits"),
        ("remove_documents", ([0, 1, 2],), "no words"),
        ("remove_documents", ([3],), "no such document"),
        ("cut_at_headings", (), "No headings"),
        ("cut_into_passages", (100,), "much longer"),
    ],
)
def test_mistakes_are_named(corpus, function, arguments, message):
    with pytest.raises(wv.UserError, match=message):
        getattr(wv, function)(corpus, *arguments)


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("{author}-{title}", {"author": ["austen", "melville", None], "title": ["emma", "moby-dick", None]}),
        ("{shelf}/{}-{}", {"shelf": ["a", "b", None]}),
        ("{author}-{}.txt", {"author": ["austen", "melville", None]}),
    ],
)
def test_columns_from_names(corpus, pattern, expected):
    progress, told = Progress(), []
    progress.notice = told.append
    assert wv.columns_from_names(corpus, pattern, progress=progress).metadata == {**corpus.metadata, **expected}
    assert told == ["The pattern does not fit 1 of the documents, such as “notes”."]


def test_a_table_attached_later_gives_what_an_import_does(tmp_path):
    (tmp_path / "texts").mkdir()
    for name, text in toy_texts(3, 8).items():
        (tmp_path / "texts" / f"{name}.txt").write_text(text)
    (table := tmp_path / "about.csv").write_text("file;written;price\ntext 0;1.2.1850;1,5\ntext 2.txt;;2,25\n")
    plain, described = (wv.load_corpus(tmp_path / "texts", metadata=each) for each in (None, table))
    assert wv.attach_table(plain, table).metadata == described.metadata != {}
    assert wv.attach_table(wv.cut_into_passages(plain, 40), table).metadata["price"] == [
        1.5,
        1.5,
        None,
        None,
        2.25,
        2.25,
    ]
    table.write_text("name,price\nother,1\n")
    with pytest.raises(wv.UserError, match="no column that names"):
        wv.attach_table(plain, table)


TEXT = st.text("ab Aé茶.,\n", min_size=1, max_size=60).map("x {}".format)


@settings(max_examples=15)
@given(st.lists(TEXT, min_size=2, max_size=4), st.lists(TEXT, min_size=1, max_size=3))
def test_removing_and_adding_equal_a_fresh_import(first, second):
    old, new = ({f"{side}{i}": text for i, text in enumerate(texts)} for side, texts in (("o", first), ("n", second)))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(extent, "BLOCK", 7)
        edited = wv.add_texts(wv.remove_documents(wv.corpus_from_texts(old), "o0"), wv.corpus_from_texts(new))
    texts = {name: text for name, text in (old | new).items() if name != "o0"}
    fresh = wv.corpus_from_texts(texts)
    assert {name: edited.document_text(i) for i, name in enumerate(edited.document_names)} == texts
    assert (words(edited), lines(edited, "x")) == (words(fresh), lines(fresh, "x"))
    assert edited.store.characters(0, len(edited.store.text.array)) == sum(len(text) + 1 for text in texts.values())
    assert is_consistent(edited.store)


def test_added_files_join_the_columns_and_known_ones_are_left_out(tmp_path):
    (tmp_path / "a.conllu").write_text("1\tTeas\ttea\tNOUN\t_\t_\t0\troot\t_\t_\n\n")
    corpus = wv.set_metadata(wv.load_corpus(tmp_path, unit="lemma"), "kind", "tagged")
    with pytest.raises(wv.UserError, match="already has all"):
        wv.add_texts(corpus, tmp_path)
    (tmp_path / "b 1850.txt").write_text("Rivers of tea.")
    more = wv.add_texts(corpus, tmp_path)
    assert more.metadata == {"kind": ["tagged", None], "year": [None, 1850]} and more.counts["tea"] == 2
    assert [file for file, *_ in more.account.read] == ["a.conllu", "b 1850.txt"]


@pytest.mark.parametrize(
    ("headings", "beginnings", "expected"),
    [
        (["CHAPTER I. The Start", "Chapter 3 shows that it is so.", "Chapter Two"], (), [0, 2]),
        (["Erstes Kapitel", "Zweites Kapitel"], (), [0, 1]),
        (["第一章 开始", "Глава 2"], (), [0, 1]),
        (["I.", "II. THE SEA"], (), [0, 1]),
        (["Day 1", "Daylight", "Day 2"], "Day", [0, 2]),
    ],
)
def test_headings(headings, beginnings, expected):
    whole = wv.corpus_from_texts({"book": "".join(f"{heading}\n{BODY}\n" for heading in headings), "short": "No."})
    cut = wv.cut_at_headings(whole, beginnings)
    assert cut.metadata["heading"] == [*(headings[i] for i in expected), None]
    assert cut.document_names == ["book (1)", "book (2)", "short"] and words(cut) == words(whole)
    assert cut.document_text(0) + cut.document_text(1) == whole.document_text(0)
    assert cut.document_text(1).startswith(headings[expected[1]])


def test_a_table_of_contents_and_a_volume_are_no_chapters():
    contents = "".join(f"Chapter {number}\n" for number in range(1, 5))
    text = f"{contents}Preface\n{BODY}\nVOLUME I\nChapter 1\n{BODY}\nVOLUME II\nChapter 2\n{BODY}"
    cut = wv.cut_at_headings(wv.corpus_from_texts([text]))
    assert cut.metadata["heading"] == [None, "Chapter 1", "Chapter 2"] and cut.document_text(2).startswith("VOLUME II")


def test_three_novels_against_one_can_be_tested_once_cut():
    novels = wv.corpus_from_texts(toy_texts(4, 400), {"author": list("aaab")})
    options = {"groups": {"by": "author"}, "min_count": 5}
    assert "No word is tested" in " ".join(wv.change(novels, **options).notes)
    cut = wv.cut_into_passages(novels, 200)
    assert cut.n_documents == 80 and cut.metadata["author"] == ["a"] * 60 + ["b"] * 20
    assert "No word is tested" not in " ".join(wv.change(cut, **options).notes)


@pytest.mark.parametrize("phrases", [False, True])
def test_trimming_keeps_the_words_hashes_and_addresses_of_what_remains(phrases):
    texts = {"one": "New York wins. Secret here. New York loses.", "private": "New York. Secret.", "two": "Big Apple."}
    whole = wv.corpus_from_texts(texts, {"who": ["A", "Secret", "C"]}, phrases=phrases, phrase_min_count=3)
    passages = whole.passages(2)
    views = [
        passages.select([i for i in range(passages.n_documents) if "ecret" not in passages.document_text(i)][::-1])
    ]
    views.append(whole.select([2]).with_options(whole.options.replace(lowercase=False, phrases=False)))
    assert ("new_york" in views[0].counts) == phrases
    moved = trimmed(views, Progress())
    for old, new in zip(views, moved, strict=True):
        assert (new.hash, words(new), new.metadata) == (old.hash, words(old), old.metadata)
        assert new.document_names == old.document_names and is_consistent(new.store)
        assert not any(b"ecret" in file.read_bytes() for file in new.store.folder.iterdir())
    assert not has_surplus(moved[:1] if phrases else moved)
    (twice,) = trimmed([moved[0].select([1, 2])], Progress())
    assert twice.hash == views[0].select([1, 2]).hash
