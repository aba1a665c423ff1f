"""The first minute: from an empty cache to the sample's neighbours and map; then a warm start, Stop and a theme.

python -m tests.benchmarks.bench_start
"""

import os
import subprocess
import sys
import tempfile
import time


def in_window(began, cold):
    from PySide6.QtWidgets import QApplication

    from wvexplorer.gui.app import open_window

    application = QApplication([])
    window = open_window(application)
    while not window.windowHandle().isExposed():
        application.processEvents()
    print(f"window visible after {time.time() - began:.2f} s ({'cold' if cold else 'warm'})")

    from tests.gui.driver import Driver

    app, start = Driver(window), time.perf_counter()
    app.click("Try the sample")
    app.until(lambda: app.panel and app.panel.key == "neighbours" and app.panel.result)
    print(f"  neighbours after {time.perf_counter() - start:.1f} s")
    page = app.open("map", wait=False)
    app.until(lambda: page.is_answered)
    print(f"  finished UMAP after {time.perf_counter() - start:.1f} s")
    for algorithm in () if cold else ("sgns", "cbow", "glove"):
        from wvexplorer import train

        corpus, ended = app.session.corpus, []
        job = app.session.jobs.start(
            window, lambda job, a=algorithm, c=corpus: train(c, a, epochs=500, progress=job), cancelled=ended.append
        )
        app.until(lambda job=job: job.text.startswith("Training") and job.elapsed > 0.5)
        start = time.perf_counter()
        job.cancel()
        app.until(lambda ended=ended: ended)
        print(f"  {algorithm} stops in {(time.perf_counter() - start) * 1000:.0f} ms; Pause waits at the same places")
    if not cold:
        change_theme(application, app)
    window.close_without_asking()


def change_theme(application, app):
    """With every page open, by the GUI thread's own processor time."""
    from wvexplorer.gui.pages import PLACES

    for key in PLACES:
        app.window.navigation.show_panel(key)
    app.open("neighbours")
    for appearance in ("dark", "light"):
        turns, start = [], time.thread_time()
        app.window.set_appearance(appearance)
        for _ in range(300):
            application.processEvents()
            turns.append(time.thread_time() - start)
            time.sleep(0.002)
            start = time.thread_time()
        print(f"  {appearance} theme: shown after {turns[0] * 1000:.0f} ms, longest stall {max(turns) * 1000:.0f} ms")


if __name__ == "__main__":
    if sys.argv[1:]:
        in_window(float(sys.argv[1]), sys.argv[2] == "cold")
    else:
        with tempfile.TemporaryDirectory() as home, tempfile.TemporaryDirectory() as cache:
            places = os.environ | {"WVEXPLORER_HOME": home, "WVEXPLORER_CACHE": cache}
            for state in ("cold", "warm"):
                command = [sys.executable, "-m", __spec__.name, str(time.time()), state]
                subprocess.run(command, env=places, check=True)
