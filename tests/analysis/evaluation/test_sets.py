import openpyxl
import pytest

from wvexplorer.analysis.evaluation.kept import PREFIX, encoded, kept_set
from wvexplorer.analysis.evaluation.kinds import Analogies, LabelledTexts, MultipleChoice, SentencePairs, WordPairs
from wvexplorer.analysis.evaluation.sets import INCLUDED, included_set, read_sets
from wvexplorer.base.errors import UserError
from wvexplorer.project.project import Project


def read_set(path):
    (only,) = read_sets([path])
    return only


@pytest.fixture
def read(tmp_path):
    def read(text, name="set.csv", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return read_set(tmp_path / name)

    return read


@pytest.mark.parametrize(
    "text",
    [
        "café\ttea\t7.5\nsea\tlake\t8\nking\tfish\t0.5\n",
        "café tea 7.5\rsea lake 8\rking fish 0.5",
        "My ratings;;\n;;\nWort 1;Wort 2;Urteil\ncafé;tea;7,5\n;;\nsea;lake;8\nking;fish;0,5\n",
        "id,score,word 2,word 1\n1,7.5,tea,café\n2,8,lake,sea\n3,0.5,fish,king\n",
        "word1\tword2\tPOS\tSimLex999\tSD\ncafé\ttea\tN\t7.5\t1\nsea\tlake\tN\t8\t2\nking\tfish\tV\t0.5\t1\n",
        "café\ttea\t7.5\t7\t8\nsea\tlake\t8\t9\t7\nking\tfish\t0.5\t1\t0\n",
        "word 1,word 2,rater 1,rater 2\ncafé,tea,7,8\nsea,lake,8,\nking,fish,1,0\n",
        "café-n tea-n 7.5\nsea-n lake-n 8\nking-n fish-v 0.5\n",
        "café\t\ttea\t7.5\nsea\tlake\t\t8\nking\tfish\t0.5\n",
    ],
)
def test_rated_words_in_any_layout(read, text):
    found = read(text, "set.txt")
    assert type(found) is WordPairs
    assert (found.first, found.second) == (["café", "sea", "king"], ["tea", "lake", "fish"])
    assert found.ratings == [7.5, 8, 0.5]


def test_a_workbook_and_a_row_without_a_rating(tmp_path):
    book = openpyxl.Workbook()
    for row in [("Word 1", "Word 2", "Rating"), ("sea", "lake", 8), ("he", "she", None), ("king", "fish", 0)]:
        book.active.append(row)
    book.save(tmp_path / "mine.xlsx")
    found = read_set(tmp_path / "mine.xlsx")
    assert (found.name, found.first, found.ratings) == ("mine", ["sea", "king"], [8, 0])
    assert "line 3" in found.notes[0]


@pytest.mark.parametrize("row", ['"{0}",{1},{2}', "news\tfile\t2012\t{3}\t{2}\t{0}\t{1}"])
def test_rated_sentences(read, row):
    rows = [("A man sings, loudly.", "A man is singing.", 4.5, 7), ("The sea is calm.", "Taxes are too high.", 0, 9)]
    found = read("\n".join(row.format(*each) for each in rows))
    assert type(found) is SentencePairs
    assert list(zip(found.first, found.second, found.ratings, strict=True)) == [each[:3] for each in rows]


@pytest.mark.parametrize(
    "text",
    [
        ": kin\nman king woman queen\nhe his she her\n: verbs\ngo went do did\ndo did go went\n",
        ": kin,,,\nman,king,woman,queen\nhe,his,she,her\n: verbs,,,\ngo,went,do,did\ndo,did,go,went\n",
        "category,a,b,c,d\nkin,man,king,woman,queen\n,he,his,she,her\nverbs,go,went,do,did\n,do,did,go,went\n",
        "d,c,b,a,relation\nqueen,woman,king,man,kin\nher,she,his,he,kin\ndid,do,went,go,verbs\nwent,go,did,do,verbs\n",
        "man;king;woman;queen;kin\nhe;his;she;her;kin\ngo;went;do;did;verbs\ndo;did;go;went;verbs\n",
    ],
)
def test_analogies_in_any_layout(read, text):
    found = read(text)
    assert isinstance(found, Analogies)
    assert [" ".join(row) for row in found.rows] == [
        *("kin man king woman queen", "kin he his she her", "verbs go went do did", "verbs do did go went")
    ]


def test_a_folder_of_pairs_asks_each_pair_against_the_others_of_its_file(tmp_path):
    (tmp_path / "I01 [plural].txt").write_text("cat\tcats\ndog\tdogs\nfish\tfish/fishes/\n")
    (tmp_path / "E10 [female].txt").write_text("king\tqueen\nman\twoman\n")
    (tmp_path / "README.txt").write_text("What these files are.\n")
    questions = read_set(tmp_path).questions
    asked = [" ".join(questions.words[i] for i in terms) for terms in questions.terms]
    assert questions.categories == ["E10 [female]", "I01 [plural]"]
    assert len(asked) == 2 + 6
    assert {"fish fish cat cats", "dog dogs fish fish/fishes/", "man woman king queen"} <= set(asked)


@pytest.mark.parametrize(
    "text",
    [
        "word,answer,distractor 1,distractor 2,distractor 3\nsea,ocean,tax,he,son\nloan,credit,wave,son,sea\n",
        "question,A,B,C,D,answer\nsea,tax,ocean,he,son,B\nloan,wave,son,sea,credit,d\n",
        "word,option 1,option 2,option 3,option 4,correct\nsea,tax,ocean,he,son,2\nloan,wave,son,sea,credit,4\n",
        "sea\ttax\tocean\the\tson\tocean\nloan\twave\tson\tsea\tcredit\tcredit\n",
        "sea | ocean | tax | he | son\nloan | credit | wave | son | sea\n",
    ],
)
def test_multiple_choice_in_any_layout(read, text):
    found = read(text)
    assert isinstance(found, MultipleChoice)
    assert found.rows == [["sea", "ocean", "tax", "he", "son"], ["loan", "credit", "wave", "son", "sea"]]


@pytest.mark.parametrize(("header", "labels"), [("label\ttext\n", "ab"), ("", "ab"), ("", "10")])
def test_labelled_texts(read, header, labels):
    texts = ["The sea is calm.", 'He said "pay the tax', "A boat on the lake.", "Gold is dear, they say."]
    found = read(header + "".join(f"{labels[i % 2]}\t{text}\n" for i, text in enumerate(texts)), "set.tsv")
    assert isinstance(found, LabelledTexts)
    assert (found.texts, list(found.columns.values())) == (texts, [list(labels * 2)])


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("title,body,party,year\nOn the state of trade,We must lower every tax now.,Whig,1850\n", "party"),
        ("review,author,rating\nA fine film with a weak end.,Ann,4\nToo long by half an hour.,Bob,2\n", "rating"),
        ("word,class\nsea,noun\ngo,verb\n", "class"),
    ],
)
def test_labelled_texts_with_other_columns_are_not_taken_for_pairs(read, text, label):
    assert next(iter(read(text).columns)) == label


@pytest.mark.parametrize("names", [("films.neg", "films.pos"), ("neg.txt", "pos.txt")])
def test_a_file_a_class(tmp_path, names):
    for name in names:
        (tmp_path / name).write_text("".join(f"well , it was {'very ' * n}{name} .\n" for n in range(5)))
    for paths in ([tmp_path], [tmp_path / name for name in names], [tmp_path / names[1]] * (names[1] == "films.pos")):
        for found in read_sets(paths):
            assert found.columns["label"] == ["neg"] * 5 + ["pos"] * 5
            assert found.texts[5] == f"well , it was {names[1]} ."


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        ("word1,word2,score\n", "no rows"),
        ("word1,word2,score\nsea,lake,\nhe,she,\n", "nothing under “score”"),
        ("word1,word2,score\nsea,lake,8\nhe,she,high\nson,man,3\nking,man,2\n", "“high” on line 3"),
        ("word1,word2,concrete,abstract\nsea,lake,8,1\nhe,she,2,3\n", "call the column of ratings “score”"),
        (": kin\nman king woman\n", "3 words on line 2"),
        ("word,option 1,option 2,answer\nsea,ocean,tax,A\nhe,she,tax,B\nson,boy,tax,F\n", "answer on line 4"),
        ("option 1,option 2,answer\nocean,tax,ocean\nshe,tax,she\n", "no word to ask about"),
        ("sea,1\nlake,2.5\n", "not laid out as an evaluation set"),
        ("The sea is calm.\nThe tax is high.\n", "no labels"),
    ],
)
def test_a_mistake_is_named(read, text, cause):
    with pytest.raises(UserError, match=cause):
        read(text)


def test_the_included_sets_are_whole_and_survive_a_project():
    assert [len(included_set(name)) for name in INCLUDED] == [353, 2997, 19544]
    project = Project.scratch()
    project.put_bytes(PREFIX + "copy", encoded(included_set("MEN")))
    project.put_bytes(PREFIX + "newer", b'{"version": 99}')
    assert kept_set(project, "copy").ratings == included_set("MEN").ratings
    for name, cause in (("newer", "newer wvexplorer"), ("gone", "missing")):
        with pytest.raises(UserError, match=cause):
            kept_set(project, name)
    project.discard()


def test_published_sets_open_unedited(data):
    folder = data / "eval"
    paths = [folder / "similarity", *(folder / "analogy").iterdir(), folder / "sts", folder / "classification"]
    found = {each.name: (type(each), len(each)) for each in read_sets(paths)}
    assert len(found) == 21
    assert (
        found.items()
        >= {
            "simlex999-german": (WordPairs, 999),
            "wordsim353-russian": (WordPairs, 350),
            "rare-words": (WordPairs, 2034),
            "msr": (Analogies, 8000),
            "questions-phrases": (Analogies, 3218),
            "stsb-en-test": (SentencePairs, 1379),
            "rt-polarity": (LabelledTexts, 10662),
            "snips-intents-train": (LabelledTexts, 13784),
        }.items()
    )
    assert len(read_set(folder / "analogy/bats").questions.categories) == 39
