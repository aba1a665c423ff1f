"""A query for neighbours against gensim's most_similar, and the time from a keystroke to painted neighbours.

python -m tests.benchmarks.bench_neighbours [VECTORS] [--words 400000] [--dim 50] [--queries 40]
Without a display, set QT_QPA_PLATFORM=offscreen.
"""

import argparse
import gc
import os
import tempfile
import time

import numpy as np
from gensim.models import KeyedVectors
from PySide6.QtCore import QEvent, QEventLoop, QMetaObject, QObject, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.gui.driver import Driver
from wvexplorer import Embedding, load_vectors, neighbours
from wvexplorer.gui.app import prepare
from wvexplorer.gui.shell.window import Window


def median_ms(function, words):
    function(words[0]), function(words[0])  # each side builds what it keeps
    seconds = []
    for word in words:
        start = time.perf_counter()
        function(word)
        seconds.append(time.perf_counter() - start)
    return 1000 * np.median(seconds)


def compare_queries(model, words):
    reference = KeyedVectors(model.dim)
    reference.add_vectors(list(model.words), model.vectors)
    for word in words[:5]:
        ours, theirs = ([cosine for _, cosine in each.most_similar(word)] for each in (model, reference))
        assert np.allclose(ours, theirs, atol=1e-5)
    theirs = median_ms(reference.most_similar, words)
    for name, ask in (("most_similar", model.most_similar), ("neighbours and graph", lambda w: neighbours(model, w))):
        ours = median_ms(ask, words)
        print(f"{name}, {len(model):,} x {model.dim}: {ours:.2f} ms, gensim {theirs:.2f} ms, {theirs / ours:.1f}x")


class Painted(QObject):
    """Ends an event loop once the table has been painted with the neighbours of `word`."""

    def __init__(self, panel):
        super().__init__(panel)
        self.panel, self.word, self.loop = panel, None, QEventLoop(self)
        panel.similar.view.viewport().installEventFilter(self)

    def eventFilter(self, _, event):
        if event.type() == QEvent.Type.Paint and self.panel.result and self.panel.result.word == self.word:
            QMetaObject.invokeMethod(self.loop, "quit", Qt.ConnectionType.QueuedConnection)  # once all is painted
        return False


def time_keystrokes(model, words):
    application = QApplication([])
    prepare(application)
    gc.disable()  # as in the program
    window = Window()
    window.resize(1280, 720)
    window.show()
    window.activateWindow()
    app = Driver(window)
    app.load(model)
    panel = app.open("neighbours")
    painted, seconds = Painted(panel), []
    for word in words:
        app.type(panel.word, word[:-1], enter=False)
        app.settle()
        painted.word, start = word, time.perf_counter()
        QTest.keyClicks(panel.word, word[-1])
        painted.loop.exec()
        seconds.append(time.perf_counter() - start)
    window.close_without_asking()
    middle, high, worst = 1000 * np.percentile(seconds, [50, 95, 100])
    print(f"keystroke to paint: median {middle:.0f} ms, 95% within {high:.0f} ms, worst {worst:.0f} ms (target 50)")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", help="real vectors; by default they are random")
    parser.add_argument("--words", type=int, default=400_000)
    parser.add_argument("--dim", type=int, default=50)
    parser.add_argument("--queries", type=int, default=40)
    given = parser.parse_args()
    random = np.random.default_rng(1)
    if given.file:
        model = load_vectors(given.file, given.words)
    else:
        vectors = random.standard_normal((given.words, given.dim), np.float32)
        model = Embedding([f"word{row}" for row in range(given.words)], vectors)
    typable = [word for word in model.words[:20_000] if len(word) > 3 and word.isascii() and word.isalnum()]
    words = random.choice(typable, given.queries, replace=False).tolist()
    compare_queries(model, words)
    with tempfile.TemporaryDirectory() as home:
        os.environ["WVEXPLORER_HOME"] = home
        time_keystrokes(model, words)


if __name__ == "__main__":
    main()
