"""Take the tour in a real window and save the manual's pictures: `python -m tests.gui.pictures`."""

import os
import tempfile
from pathlib import Path

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from tests.gui.driver import Driver
from wvexplorer.gui.app import open_window

IMAGES = Path(__file__).parents[2] / "docs" / "images"


def take_tour(app):
    def shot(name):
        app.window.message.clear()
        picture = app.window.grab().toImage().convertToFormat(QImage.Format.Format_RGB888)
        assert picture.save(str(IMAGES / f"{name}.png"), quality=0) and not app.problems()

    def page(key, word=None):
        if word:
            app.type(app.window.top_bar.word, word)
        app.open(key)
        shot(key)

    shot("start")
    app.click("Try the sample")
    app.until(lambda: any(job.text.startswith("Training") and job.done > 0.6 for job in app.session.jobs.working()))
    shot("train")
    app.settle()
    page("neighbours")
    page("concordance")
    page("map")
    page("word_change", "power")

    app.type(app.window.top_bar.word, "liberty")
    app.session.go("stability", start=True)
    app.until(lambda: app.session.jobs.working())
    app.until(lambda: not app.session.jobs.working(), 600)
    page("stability")


def main():
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ["WVEXPLORER_HOME"] = home
        application = QApplication([])
        app = Driver(open_window(application))
        app.window.set_appearance("light")
        app.window.resize(1280, 720)
        app.settle()
        take_tour(app)
        app.window.close_without_asking()


if __name__ == "__main__":
    main()
