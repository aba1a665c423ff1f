"""What needs the user's attention in the project, above every page until it is dealt with."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QFrame

from wvexplorer.base.wording import listed
from wvexplorer.gui.session import Session
from wvexplorer.gui.shell import models, projects
from wvexplorer.gui.theme import MARGIN, TIGHT
from wvexplorer.gui.widgets.basic import button, clear, column, framed, label, row
from wvexplorer.gui.widgets.status import Offers
from wvexplorer.project.recovery import Unlisted


class Notices(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._unlisted = Unlisted([])
        self._shown: list[tuple[str, list[str]]] = []
        self.setProperty("role", "bar")
        self._rows = column(gap=TIGHT)
        self._rows.setContentsMargins(MARGIN, TIGHT, MARGIN, TIGHT)
        self.setLayout(self._rows)
        self.hide()
        session.project_changed.connect(self._survey)
        for signal in (session.data_changed, session.contents_changed, session.trouble_changed):
            signal.connect(self._follow)

    def _survey(self) -> None:
        project = self.session.project

        def found(unlisted: Unlisted) -> None:
            self._unlisted = unlisted if project is self.session.project else self._unlisted
            self._follow()

        self._unlisted = Unlisted([])
        self._follow()
        self.session.jobs.start(self, lambda _: project.unlisted(), queue="save", done=found)

    def _notices(self) -> Iterator[tuple[str, Offers]]:
        session = self.session
        if problem := session.changes.problem:
            what = listed(list(session.held.values())) or "Your latest changes"
            offers: Offers = {
                "Try again": session.save_now,
                "Save elsewhere…": partial(session.go, "save_project_as"),
            }
            yield f"{what} will be saved as soon as that is possible. {problem}", offers
        if self._unlisted:
            yield self._unlisted_notice()
        for (kind, name), problem in session.damaged.items():
            delete = partial(session.go, f"delete_{kind}", name=name)
            yield problem, {f"Delete the {kind}…": delete, "Hide": partial(self._hide, kind, name)}
        if notice := models.outdated_notice(session):
            yield notice

    def _unlisted_notice(self) -> tuple[str, Offers]:
        project, names = self.session.project, self._unlisted.names

        def restore() -> None:
            self.session.change_contents(project.restore_unlisted)
            self._survey()

        def delete() -> None:
            projects.delete_unlisted(self, self.session, names)
            self._survey()

        if not names:
            return "The project's folder holds unfinished or damaged texts or models.", {"Delete…": delete}
        text = f"The project's folder holds work that its list lacks, as after a crash or a sync: {listed(names, 4)}."
        return text, {"Restore": restore, "Delete…": delete}

    def _hide(self, kind: str, name: str) -> None:
        self.session.damaged.pop((kind, name), None)
        self._follow()

    def _follow(self) -> None:
        notices = list(self._notices())
        shown = [(text, list(offers)) for text, offers in notices]
        if shown != self._shown:  # or a button would vanish under the pointer
            self._shown = shown
            clear(self._rows)
            for text, offers in notices:
                buttons = [button(caption, action) for caption, action in offers.items()]
                self._rows.addWidget(framed(row((label(text, "caution", wrap=True), 1), *buttons)))
            self.setVisible(bool(notices))
