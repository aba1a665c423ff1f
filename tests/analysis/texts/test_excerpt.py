import pytest

from wvexplorer.analysis.texts import concordance as module
from wvexplorer.analysis.texts.concordance import ConcordanceOptions, concordance
from wvexplorer.analysis.texts.contents import tokenising
from wvexplorer.analysis.texts.excerpt import PAGE, excerpt
from wvexplorer.base.progress import Progress
from wvexplorer.corpus import extent
from wvexplorer.corpus.importing.load import corpus_from_texts


@pytest.mark.parametrize("filler", ["naïve 😀 words ", "中文字"])
@pytest.mark.parametrize("before", [0, 700, 1100, 5000])
def test_pages_make_up_the_document_and_open_on_the_hit(filler, before):
    text = filler * before + " a Needle in hay " + filler * 3000
    corpus = corpus_from_texts(["Another needle.", text])
    marks = concordance(corpus, "needle", ConcordanceOptions(near="hay")).marks(0)
    shown = excerpt(corpus, 1, marks)
    assert shown.pieces[1::2] == ("Needle", "hay")
    pages = ["".join(excerpt(corpus, 1, marks, page).pieces) for page in range(shown.n_pages)]
    assert "".join(pages) == text
    assert all(len(page.encode()) < 1.1 * PAGE for page in pages)


def test_a_long_concordance_publishes_its_start_first(toy, monkeypatch):
    monkeypatch.setattr(module, "_MANY", 10)
    monkeypatch.setattr(module, "_EARLY", 2000)
    monkeypatch.setattr(extent, "BLOCK", 2000)
    progress, early = Progress(), []
    progress.publish = early.append
    whole = concordance(toy, "the", ConcordanceOptions(near="of"), progress=progress)
    assert 10 < len(early[0].table) < len(whole.table) / 4
    assert list(early[0].table.rows())[:10] == list(whole.table.rows())[:10]


@pytest.mark.parametrize(
    "changes",
    [
        {"lowercase": False, "punctuation": True},
        {"numbers": "merge", "stop_words": True},
        {"variants": ("queene=queen",), "stop_list": ("had",)},
        {"tokeniser": "pattern", "pattern": "[a-z]+"},
    ],
)
def test_the_preview_shows_what_applying_gives(changes):
    corpus = corpus_from_texts(["The Queene had 12 well-fed cats, they say.\nNobody’s counted them!"])
    options = corpus.options.replace(**changes)
    applied = corpus.with_options(options)
    words = [applied.words[i] for i in applied.stream() if i >= 0]
    assert " · ".join(tokenising(corpus, options).table["tokens"]).split(" · ") == words
