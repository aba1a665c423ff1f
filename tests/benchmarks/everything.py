"""The rows of `bench_everything`, for one input: each feature in a real window, and then in fresh processes."""

import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from functools import partial

import numpy as np
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QPushButton

from tests.analysis.senses.tiny import tiny_elmo
from tests.benchmarks import inputs
from tests.benchmarks.peer_scripts import PEERS
from tests.gui.driver import Driver
from tests.ngrams import ngram_lines
from wvexplorer.analysis.grammar.tagging import TaggerOptions, tag_corpus
from wvexplorer.api.reproduce import command_line, python_lines
from wvexplorer.api.shells import program
from wvexplorer.base.compute.process import run_in_process
from wvexplorer.corpus.corrections import set_metadata
from wvexplorer.corpus.editing import remove_documents
from wvexplorer.figures.report import write_report
from wvexplorer.gui import app
from wvexplorer.gui.correcting import Correction
from wvexplorer.gui.pages import PLACES
from wvexplorer.gui.shell import opening
from wvexplorer.gui.shell.garbage import FULL_EVERY, Collector
from wvexplorer.project.importing import import_texts
from wvexplorer.project.project import Project
from wvexplorer.training.ngrams import train_ngrams

_RUNS, _TAGGED, _NGRAMS = 2, 20_000, 200_000  # resampled models; tokens to tag; tokens to count n-grams in
_LAST = (  # these change what others would show
    *("report", "variants", "stability", "model_change", "set_metadata", "remove_documents"),
    *("tag", "ngrams", "conllu", "sketch", "sketch_difference"),
)
KEYS = ("import", "train", "open", *(key for key in PLACES if key not in (*_LAST, "train")), *_LAST)
_STARTS = ("Train them", "Rank", "Date", "Apply to every use")


class Bench:
    def __init__(self, texts, folder, arguments):
        self.texts, self.folder, self.arguments = texts, folder, arguments
        self.clock = time.process_time if arguments.cpu else time.perf_counter
        self.work, self.kept = folder / "work", folder / "project"
        shutil.rmtree(self.work, ignore_errors=True)
        self.project = self.work / "project"
        self.work.mkdir()
        self.application = QApplication([])
        self.app, self.ticks = Driver(app.open_window(self.application)), []
        self.app.until = partial(self.app.until, seconds=3600)
        self.app.window.resize(1280, 720)
        self.session = self.app.session
        timer = QTimer(self.app.window, interval=2)
        timer.timeout.connect(lambda: self.ticks.append(self.clock()))
        timer.start()

    def rows(self, keys):
        """The key and the cells of each row. The trained project is kept for later runs."""
        if {"import", "train"} & set(keys) or not self.kept.exists():
            yield "import", self.read(self.texts, "Import", "import")
            yield "train", self.train()
        shutil.copytree(self.kept, self.project)
        yield "open", self.open()
        for key in (key for key in KEYS[3:] if key in keys):
            try:
                if cells := getattr(self, key, partial(self.tab, key))():
                    yield key, cells
            except AssertionError as problem:  # one broken row should not cost the rest of a long run
                print(f"{key} FAILED: {problem}", file=sys.stderr)
        self.app.window.close_without_asking()
        shutil.rmtree(self.work)

    # Measuring

    def window(self, action):
        self.app.settle()
        self.ticks[:] = [self.clock()]
        action()
        self.app.until(lambda: True)
        self.app.settle()
        self.ticks.append(self.clock())
        assert not (problems := self.app.problems()), problems
        return {"window": self.ticks[-1] - self.ticks[0], "stall": np.diff(self.ticks).max() * 1000}

    def process(self, *words):
        """Seconds, peak megabytes and output. GNU time measures from a small parent, whose size a child inherits."""
        with tempfile.NamedTemporaryFile("r") as log:
            timed = ["time", "-f", "%e %U %S %M", "-o", log.name, sys.executable, *map(str, words)]
            run = subprocess.run(timed, capture_output=True, text=True)
            assert run.returncode == 0, run.stderr
            elapsed, user, system, peak = map(float, log.read().split())
        return user + system if self.arguments.cpu else elapsed, peak / 1000, run.stdout

    def script(self, before, timed):
        clock = f"time.{self.clock.__name__}()"
        _, peak, output = self.process("-c", f"{before}\nimport time; start = {clock}\n{timed}\nprint({clock} - start)")
        return float(output), peak

    def row(self, key, name, window, command=(), python=""):
        """Of the Python lines, the last is timed."""
        cells, peaks, ways = {"name": name, **window}, [], self.arguments.ways
        if command and "command" in ways:
            cells["command"], peak, _ = self.process("-m", "wvexplorer", *command)
            peaks.append(peak)
        if python and "python" in ways:
            before, _, last = python.rpartition("\n")
            cells["python"], peak = self.script(before, last)
            peaks.append(peak)
        if key in PEERS and "peer" in ways and self.folder.name == "small":
            library, script = PEERS[key]
            cells["peer"] = f"{self.script(f'globals().update({self.for_peers()!r})', script)[0]:.2f} ({library})"
        return cells | ({"peak": max(peaks)} if peaks else {})

    def for_peers(self):
        corpus, paths = self.session.corpus, {name: self.work / name for name in ("lines", "sentences", "vectors.bin")}
        if not paths["lines"].exists():
            stream, starts = corpus.document_stream()
            inputs.write_tokens(paths["lines"], corpus.words, stream, starts)
            inputs.write_tokens(paths["sentences"], corpus.words, stream, np.flatnonzero(stream < 0))
        if self.session.model and not paths["vectors.bin"].exists():
            self.session.model.save(paths["vectors.bin"])
        classify = self.app.panel and self.app.panel.key == "classify"
        labels = corpus.metadata[self.app.panel.result.label] if classify else ()
        (self.work / "labels").write_text("\n".join(map(str, labels)), "utf-8")
        given = {path.stem: str(path) for path in (*paths.values(), self.work / "labels")}
        return given | {"texts": str(self.texts), "word": self.session.word}

    # Tabs

    def tab(self, key, name="", **request):
        self.prepare(key)
        window, place = self.window(lambda: self.use(key, request)), PLACES[key]
        name = name or ": ".join(dict.fromkeys(filter(None, (place.page, place.tab, place.view))))
        if self.app.panel.result is None:
            print(f"{name}: {self.app.panel.message.label.text()}", file=sys.stderr)
            return None
        call = self.app.panel.reproducing()
        line, lines = command_line(call, self.session.project), python_lines(call, self.session.project).splitlines()
        python = "\n".join(line for line in lines if not line.startswith("print"))
        return self.row(key, name, window, line and shlex.split(line)[len(program()) :], python)

    def prepare(self, key):
        """Give a tab the data that it waits for."""
        session = self.session
        if key == "model_change":
            self.app.load(session.model.with_vectors("sum"))
        elif key == "lists":
            session.add_to_list("Seeds", [session.word])
        elif key == "encoders":
            session.remember("encoders/files", [f"{os.environ['WVEXPLORER_TEST_DATA']}/eval/sts/stsb-en-test.csv"])
        elif key == "sense_lines":
            self.app.open("senses").number.setCurrentIndex(2)
        elif key == "sketch" and session.corpus.store.arcs is None:
            self.window(partial(self.start_import, self.treebank()))
        session.remember("senses/encoder", self.encoder() if key == "change_in_context" else "")

    def use(self, key, request):
        """Open a tab, and press what starts its work."""
        panel = self.app.open(key, wait=False)
        if request:
            panel.receive(**request)
        self.app.settle()
        if key == "stability":
            panel.receive(options={"runs": _RUNS}, start=True)
        elif key == "change_in_context":
            panel.receive(words=", ".join(self.session.starting_words(5)), start=True)
        elif panel.result is None:
            offers = [each for each in panel.message.findChildren(QPushButton) if each.isVisible()]
            if starts := [each for each in offers if each.text().startswith(_STARTS)]:
                starts[0].click()

    def encoder(self):
        tiny_elmo(self.work / "elmo")
        return str(self.work / "elmo")

    def themes(self):
        return self.tab("themes", keywords={"show": "all"})  # generated groups differ only by chance

    def sketch_difference(self):
        self.prepare("sketch")
        return self.tab("sketch_difference", other=self.session.starting_words(2)[1])

    def variants(self):
        return self.tab("tokenising", "Corpus: Tokenising: Suggested variants", view="variants")

    # What is no tab

    def start_import(self, path):
        self.session.build("Reading", opening.importing(self.session, import_texts, [path]))

    def read(self, path, name, key):
        window = self.window(partial(self.start_import, path))
        lines = f"import wvexplorer as wv\nwv.load_corpus({str(path)!r})"
        return self.row(key, name, window, ("vocab", path, "-n", 1), lines)

    def train(self):
        window = self.window(lambda: self.session.go("train", start=True))
        shutil.rmtree(self.kept, ignore_errors=True)
        self.session.project.save_as(self.kept)
        command = "train", self.kept, "-o", self.work / "model.wvx"
        return self.row("train", "Train", window, command, self.with_corpus("wv.train(corpus)", self.kept))

    def with_corpus(self, line, project=None):
        opened = f"wv.Project.open({str(project or self.project)!r}).corpus({self.session.corpus.name!r})"
        return f"import wvexplorer as wv\ncorpus = {opened}\n{line}"

    def open(self):
        def switch():
            self.session.switch_to(Project.open(self.project))
            self.app.settle()
            for _ in range(FULL_EVERY):  # or else the full collection that follows a switch would stall a later row
                self.application.findChild(Collector).collect()

        return self.row("open", "Open a project", self.window(switch))

    def report(self):
        for key in ("corpus", "neighbours", "frequency", "keywords"):
            self.app.open(key)
            self.session.go("add_to_report")
            self.app.settle()
        project, path = self.session.project, self.work / "report.pdf"

        def export():
            self.app.open("report")
            self.session.jobs.start(self.session, lambda _: write_report(project, path, apart=True))

        return self.row(
            "report", "Report: four items as PDF", self.window(export), ("report", self.project, "-o", path)
        )

    def correct(self, name, function, *values):
        self.app.open("documents")
        step = Correction(self.session, self.session.corpus, name, lambda corpus, _: function(corpus, *values))
        lines = self.with_corpus(f"wv.{function.__name__}(corpus, *{values!r})")
        return self.row("", f"Corpus: {name}", self.window(step.start), python=lines)

    def set_metadata(self):
        return self.correct("correct a cell", set_metadata, "year", 1999, [0])

    def remove_documents(self):
        return self.correct("remove a document", remove_documents, [0])

    def beginning(self, tokens):
        """The first passages of the texts."""
        passages = self.session.corpus.passages(500)
        return passages.select(np.flatnonzero(np.cumsum(passages.document_lengths) <= tokens))

    def tag(self):
        if self.folder.name != "small" or not (tagger := os.environ.get("WVEXPLORER_TEST_TAGGER")):
            return None
        corpus, options, path = self.beginning(_TAGGED), TaggerOptions(tagger), self.work / "untagged.txt"
        path.write_text("\n".join(map(corpus.document_text, range(corpus.n_documents))), "utf-8")
        start = partial(self.session.jobs.start, self.session, lambda job: tag_corpus(corpus, options, progress=job))
        command = "tag", path, "--tagger", tagger, "-o", self.work / "tagged.conllu"
        lines = f"import wvexplorer as wv\nwv.tag_corpus(wv.load_corpus({str(path)!r}), tagger={tagger!r})"
        return self.row("tag", f"Corpus: tag {_TAGGED:,} words", self.window(start), command, lines)

    def ngrams(self):
        if self.folder.name != "small":
            return None
        corpus, path = self.beginning(_NGRAMS), self.work / "3gram.tsv"
        inputs.write_tokens(path, corpus.words, stream := corpus.stream(), np.flatnonzero(stream < 0))
        sentences = [line.split() for line in path.read_text("utf-8").splitlines()]
        path.write_text(ngram_lines({1900: sentences[::2], 1950: sentences[1::2]}), "utf-8")
        work = partial(run_in_process, train_ngrams, [path])
        window = self.window(lambda: self.session.jobs.start(self.session, lambda job: work(progress=job)))
        lines = f"import wvexplorer as wv\nwv.train_ngrams({str(path)!r})"
        command = "ngrams", path, "-o", self.work / "periods"
        return self.row("ngrams", f"N-grams of {_NGRAMS:,} words", window, command, lines)

    def treebank(self):
        """A tenth as long as the texts, in documents as long as theirs."""
        corpus, path = self.session.corpus, self.folder / "parsed.conllu"
        if not path.exists():
            inputs.write_treebank(
                path, corpus.n_tokens // 10, max(10, corpus.n_tokens // corpus.n_documents // 20 * 20)
            )
        return path

    def conllu(self):
        return self.read(self.treebank(), "Import CoNLL-U, a tenth as long", "conllu")
