import numpy as np
import pytest

from wvexplorer.analysis.compare.keyness import KeynessOptions, keyness
from wvexplorer.analysis.compare.sides import SideOptions, comparison
from wvexplorer.base.errors import UserError
from wvexplorer.corpus.groups import GroupOptions
from wvexplorer.corpus.importing.load import corpus_from_texts, load_corpus

THIRDS = GroupOptions("year", period_length=20)


def spans(compared):
    return {side.label: (side.documents.min(), side.documents.max(), len(side.documents)) for side in compared.sides}


def test_periods_are_a_series(toy):
    found = comparison(toy, THIRDS)
    assert found.labels == ["1900–1919", "1920–1939", "1940–1959"]
    assert (found.ordered, found.title) == (True, "by year")
    assert sum(side.texts().n_tokens for side in found.sides) == toy.n_tokens


def test_one_against_the_rest_or_another(toy):
    rest = comparison(toy, THIRDS, SideOptions("1920-1939"))
    assert spans(rest) == {"1920–1939": (20, 39, 20), "the rest": (0, 59, 40)}
    two = comparison(toy, THIRDS, SideOptions("1940-1959", "1900-1919"))
    assert list(spans(two).items()) == [("1940–1959", (40, 59, 20)), ("1900–1919", (0, 19, 20))]
    assert comparison(toy, GroupOptions("party"), SideOptions("right")).title == "Right against Left"


def test_a_reference_loses_shared_documents_and_counts_alike(toy):
    part = toy.select(np.arange(10), "Early")
    assert spans(comparison(part, reference=toy)) == {"Early": (0, 9, 10), "Toy": (10, 59, 50)}
    other = corpus_from_texts({"a": "The River"})
    cased = other.with_options(other.options.replace(lowercase=False))
    left, right = comparison(toy, GroupOptions("party"), SideOptions("Left"), cased).sides
    assert (left.label, sorted(right.corpus.words)) == ("Left", ["river", "the"])


@pytest.mark.parametrize(
    ("sides", "own_reference", "said"),
    [
        (SideOptions("Left", "left"), False, "only one group"),
        (SideOptions("Centre"), False, "no group called"),
        (SideOptions(against="Left"), False, "name the group"),
        (SideOptions(), True, "no texts but"),
    ],
)
def test_mistakes(toy, sides, own_reference, said):
    with pytest.raises(UserError, match=said):
        comparison(toy, GroupOptions("party"), sides, toy if own_reference else None)


def test_tagged_words_are_not_set_against_untagged_ones(toy, tmp_path):
    (tmp_path / "a.txt").write_text("The_DT river_NN rose_VBD quickly_RB today_NN ._.\n" * 3)
    tagged = load_corpus(tmp_path / "a.txt")
    assert keyness(tagged, reference=toy, options=KeynessOptions(show="all", tag="NN", min_count=1)).table["word"] == [
        "today",
        "river",
    ]
    with pytest.raises(UserError, match="has tags"):
        comparison(tagged.with_options(tagged.options.replace(unit="lemma_pos")), reference=toy)
