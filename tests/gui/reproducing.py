"""Take the result in view elsewhere, as a user would."""

import lxml.html
from PySide6.QtGui import QGuiApplication

from wvexplorer.base.io.export import format_table
from wvexplorer.figures.report import write_report


def as_csv(table):
    return list(format_table(table, "csv"))


def copied_python(app, folder=None):
    """Run the copied lines, check that they give the table in view, and return their result."""
    if app.session.project.is_scratch:
        app.answer(folder / "project")
        app.menu("File", "Save project")
        app.settle()
    app.menu("Edit", "Copy as Python")
    assert "from wvexplorer" not in QGuiApplication.clipboard().text()
    names = {}
    exec(QGuiApplication.clipboard().text(), names)
    names["project"].close()
    assert as_csv(names["result"].table) == as_csv(app.panel.result.table)
    return names["result"]


def reported(app, folder):
    """Add the result to the report, and return the text of the export."""
    app.menu("Edit", "Add to report")
    app.settle()
    write_report(app.session.project, folder / "report.html")
    return lxml.html.parse(folder / "report.html").getroot().text_content()
