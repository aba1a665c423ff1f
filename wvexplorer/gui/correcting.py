"""Correct a corpus of the project."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from wvexplorer.base.errors import UserError, explain
from wvexplorer.base.wording import counted
from wvexplorer.gui.jobs import Job
from wvexplorer.gui.session import Session

if TYPE_CHECKING:
    from wvexplorer.corpus.corpus import Corpus

Correct = Callable[["Corpus", Job], "Corpus"]


class Correction:
    """One step that can be undone. Steps run in turn on the save queue, each on what the one before has left."""

    def __init__(self, session: Session, seen: "Corpus", text: str, correct: Correct, numbered: bool = True) -> None:
        """`seen` is the corpus as the user saw it. If `numbered`, it must still have the same documents."""
        self._session, self._project, self._text, self._correct = session, session.project, text, correct
        self._name, self._key, self._seen = (
            seen.name,
            session.project.corpus_ids.get(seen.name),
            seen.hash if numbered else None,
        )
        self._states: list[Corpus] = []  # before and after, once it has been made

    def start(self) -> None:
        self._step = self._session.undoable(self._text, lambda: self._go(1), lambda: self._go(0))

    def _go(self, side: int) -> None:
        session = self._session

        def done(corrected: "Corpus | None") -> None:
            session.contents_changed.emit()
            if corrected is not None:
                session.select()

        def failed(error: Exception) -> None:
            if not self._states:
                session.withdraw(self._step)
            session.contents_changed.emit()
            if explain(error):
                session.jobs.failed.emit(error)

        handlers: dict[str, Any] = {"done": done, "failed": failed, "cancelled": failed, "notice": session.said.emit}
        session.jobs.start(session, lambda job: self._work(side, job), queue="save", title="Correcting", **handlers)

    def _work(self, side: int, job: Job) -> "Corpus | None":
        project = self._project
        if not self._states and not side:  # it never took place
            return None
        project.refresh()
        name = next((name for name, key in project.corpus_ids.items() if key == self._key), None)
        if name is None:
            raise UserError(f"“{self._name}” has been deleted; choose other texts.")
        now = project.corpus(name)
        expected = self._states[1 - side] if self._states else None
        if (expected.hash if expected else self._seen) not in (None, now.hash):
            raise UserError(f"The documents of “{name}” have changed meanwhile; look at them and try again.")
        if expected is None:
            corrected = project.replace_corpus(name, self._correct(now, job), job)
            self._states = [now, corrected]
            return corrected
        return project.replace_corpus(name, _reapplied(now, expected, self._states[side]), job)


def _reapplied(now: "Corpus", old: "Corpus", new: "Corpus") -> "Corpus":
    """Metadata that was corrected meanwhile, in a subcorpus or in another window, stays."""
    from wvexplorer.corpus.corrections import following

    if now.metadata == old.metadata:
        return new
    if old.hash == new.hash:
        return following(now, old, new) or now
    return following(new, old, now) or new


def add_texts(session: Session, corpus: "Corpus", texts: "Corpus") -> None:
    from wvexplorer.corpus import editing

    def correct(now: "Corpus", job: Job) -> "Corpus":
        if skipped := texts.account.skipped:
            job.notice(f"Skipped {counted(len(skipped), 'file')}; the Import tab says why.")
        return editing.add_texts(now, texts, progress=job)

    Correction(session, corpus, "add texts", correct, numbered=False).start()
