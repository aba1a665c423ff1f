"""Tagging with a real pipeline, against spaCy by itself; and finding pipelines."""

import json
import os
import shutil
from importlib.util import find_spec
from pathlib import Path

import pytest

import wvexplorer as wv
from tests.analysis.senses.test_hub import server  # noqa: F401
from tests.corpus.test_arcs import arcs_of
from tests.parsed import parsed_corpus
from wvexplorer.analysis.grammar import annotate, pipelines, tagging
from wvexplorer.analysis.hub import NotDownloaded
from wvexplorer.base.compute.process import run_in_process, shutdown
from wvexplorer.base.errors import Cancelled
from wvexplorer.cli.main import main

TEXTS = {
    "one": "The old farmer saw a light in\tthe barn.  Do you mind?",
    "empty": "",
    "two": "Her mind was made up, and she didn't leave.",
}
needs_spacy = pytest.mark.skipif(not find_spec("spacy"), reason="needs the extra")


@pytest.fixture
def here(monkeypatch, tmp_path):
    """Tag in this process, a sentence or two at a time, and note which batches were not kept from earlier."""
    worked = []

    def in_turn(function, calls, processes, progress):
        for call in calls:
            result = function(*call, progress)
            worked.append(result[1] > 0)
            yield result

    monkeypatch.setenv("WVEXPLORER_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(tagging, "in_processes", in_turn)
    monkeypatch.setattr(tagging, "_BATCH", 5)
    return worked


def stand_in(folder, language="en"):
    folder.mkdir(parents=True)
    (folder / "config.cfg").write_text("[nlp]\n")
    (folder / "meta.json").write_text(json.dumps({"lang": language, "name": "tiny", "version": "1"}))
    return str(folder)


def test_the_command_gives_what_spacy_gives(tagger, tmp_path, capsys):
    (tmp_path / "texts").mkdir()
    (tmp_path / "texts" / "1850 one.txt").write_text(TEXTS["one"])
    assert main(["tag", str(tmp_path / "texts"), "--tagger", tagger, "-o", str(tmp_path / "out.conllu")]) == 0
    assert "Tagging will take under a minute" in capsys.readouterr().err
    rows = [line.split("\t") for line in (tmp_path / "out.conllu").read_text().splitlines() if line[:1].isdigit()]
    expected = [
        [t.text, t.lemma_, t.pos_, str(0 if t.head == t else t.head.i - t.sent.start + 1), t.dep_.lower()]
        for t in annotate._load(pipelines.on_disk(tagger), True)(" ".join(TEXTS["one"].split()))
    ]
    assert [[*row[1:4], *row[6:8]] for row in rows] == expected
    corpus = wv.load_corpus(tmp_path / "out.conllu")
    assert corpus.metadata["year"] == [1850] and "with en_core_web_sm 3.8" in corpus.metadata["tagger"][0]
    assert wv.train(corpus, "svd", min_count=1).provenance["corpus"]["taggers"] == corpus.metadata["tagger"]


def test_a_stopped_run_goes_on_and_leaves_nothing_behind(tagger, here, tmp_path):
    class StopSoon(wv.Progress):
        def changed(self):
            if self.done:
                self.cancel()

    corpus = wv.corpus_from_texts(TEXTS, {"year": [1, None, 3]}, language="en")
    with pytest.raises(Cancelled):
        wv.tag_corpus(corpus, tagger=tagger, progress=StopSoon())
    tagged = wv.tag_corpus(corpus, tagger=tagger)
    assert here == [True, False, True]
    assert not list((tmp_path / "cache" / "tagging").iterdir())
    assert tagged.hash == wv.tag_corpus(corpus, tagger=tagger).hash
    assert tagged.document_names == list(TEXTS) and tagged.metadata["year"] == [1, None, 3]
    assert tagged.document_text(2).strip() == TEXTS["two"]
    assert [wv.concordance(tagged, f"mind_{tag}").table["document"] for tag in ("VERB", "NOUN")] == [["one"], ["two"]]


def test_given_tokens_stay_and_parsing_is_optional(tagger, here, tmp_path):
    corpus = wv.corpus_from_texts(["well-known cats don't bark . Dogs do"], tokeniser="whitespace", language="en")
    parsed = wv.tag_corpus(corpus, tagger=tagger)
    assert dict(parsed.counts) == dict(corpus.counts)
    assert [relation for _, relation, _ in arcs_of(parsed)].count("root") == 1
    plain = wv.tag_corpus(parsed_corpus(tmp_path), tagger=tagger, dependencies=False)
    assert plain.store.arcs is None and plain.document_text(1) == parsed_corpus(tmp_path).document_text(1)


@needs_spacy
def test_what_is_no_usable_pipeline_is_explained(here, toy, tmp_path):
    (Path(stand_in(tmp_path / "pickled")) / "model.pkl").touch()
    (tmp_path / "empty").mkdir()
    for folder, message in {
        stand_in(tmp_path / "german", "de"): "is for German, and the texts count as English",
        stand_in(tmp_path / "damaged"): "is damaged, or needs",
        tmp_path / "pickled": "could run code",
        tmp_path / "empty": "holds no spaCy pipeline",
        tmp_path / "missing": "is not a folder",
    }.items():
        with pytest.raises(wv.UserError, match=message):
            wv.tag_corpus(toy, tagger=str(folder))


def test_an_installed_pipeline_is_used_without_running_its_code(tagger, here, tmp_path, monkeypatch):
    package, record = tmp_path / "site" / "en_own", tmp_path / "site" / "en_own-1.dist-info"
    shutil.copytree(pipelines.on_disk(tagger).folder, package / "en_own-1")
    (package / "__init__.py").write_text("raise SystemExit")
    record.mkdir()
    (record / "METADATA").write_text("Name: en_own\nVersion: 1\n")
    (record / "entry_points.txt").write_text("[spacy_models]\nen_own = en_own\n")
    monkeypatch.syspath_prepend(package.parent)
    assert "en_own" in pipelines.suggested("en")
    assert wv.tag_corpus(wv.corpus_from_texts(["The cats sleep."]), tagger="en_own").tags == ["NOUN", "VERB", "DET"]


@needs_spacy
def test_a_download_needs_consent_and_takes_no_code(server):  # noqa: F811
    def locate(download):
        return run_in_process(pipelines.locate, "me/tiny", download, worker="test of pipelines")

    stand_in(server.folder)
    for name in ("own.py", "tiny.whl"):
        (server.folder / name).write_bytes(bytes(3_000_000))
    try:
        with pytest.raises(NotDownloaded, match=r"\(1 MB\), add --download"):
            locate(False)
        assert sorted(os.listdir(locate(True).folder)) == ["config.cfg", "meta.json"]
        server.asked.clear()
        assert locate(False).name == "en_tiny 1" and server.asked == []
    finally:
        shutdown("test of pipelines")


def test_without_the_extra_the_remedy_is_named(toy, monkeypatch):
    monkeypatch.setattr(pipelines, "find_spec", lambda _: None)
    with pytest.raises(wv.UserError, match="--tagging"):
        wv.tag_corpus(toy)


def test_an_export_opens_as_the_same_corpus(tmp_path):
    for corpus in (parsed_corpus(tmp_path), wv.corpus_from_texts({"a\nb": "Plain text, untagged. It's fine."})):
        wv.save_conllu(corpus, tmp_path / "out.conllu")
        again = wv.load_corpus(tmp_path / "out.conllu")
        assert (again.stream() == corpus.stream()).all() and (again.words, again.tags) == (corpus.words, corpus.tags)
        assert again.metadata == corpus.metadata
        assert not corpus.store.arcs or arcs_of(again) == arcs_of(corpus)
    assert again.document_text(0).split() == corpus.document_text(0).split()
