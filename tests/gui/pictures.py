"""Follow the tour and the recipes in a real window, and save their pictures: `python -m tests.gui.pictures`."""

import os
import tempfile
from pathlib import Path

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from tests.gui.driver import Driver
from wvexplorer.gui.app import open_window

IMAGES = Path(__file__).parents[2] / "docs" / "images"


def shot(app, name, part=None):
    app.window.message.clear()
    picture = (part or app.window).grab().toImage().convertToFormat(QImage.Format.Format_RGB888)
    assert picture.save(str(IMAGES / f"{name}.png"), quality=0) and not app.problems()


def take_tour(app):
    def page(key, word=None):
        if word:
            app.type(app.window.top_bar.word, word)
        app.open(key)
        shot(app, key)

    shot(app, "start")
    app.click("Try the sample")
    app.until(lambda: any(job.text.startswith("Training") and job.done > 0.6 for job in app.session.jobs.working()))
    shot(app, "train")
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


def follow_recipes(app):
    def page(name):
        app.settle()
        shot(app, name, app.window.navigation.stack)

    panel = app.open("similarity")
    app.type(panel.first, "great")
    app.type(panel.second, "large")
    panel.receive(options={"window": 2})
    page("near_synonyms")

    panel = app.open("trends")
    app.click_cell(panel.table, panel.result.table["word"].index("uniform"))
    page("dating")

    app.split("president")
    sides = app.open("keywords").sides
    for choice, name in ((sides.group, "Franklin D. Roosevelt"), (sides.against, "Theodore Roosevelt")):
        choice.setCurrentText(name)
        app.settle()
    app.open("themes")
    page("authors_themes")
    app.type(app.window.top_bar.word, "freedom, liberty, democracy")
    app.open("field")
    page("authors_field")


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
        follow_recipes(app)
        app.window.close_without_asking()


if __name__ == "__main__":
    main()
