"""What all pages share: the project, and the current corpus, model, split and word."""

import json
from collections.abc import Callable
from dataclasses import asdict, replace
from functools import partial
from typing import TYPE_CHECKING, Any

import shiboken6
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from wvexplorer.analysis.starting_words import starting_words
from wvexplorer.base.errors import explain
from wvexplorer.base.wording import counted
from wvexplorer.figures.guard import guarded
from wvexplorer.gui.changes import Changes
from wvexplorer.gui.jobs import Job, Jobs, Latest
from wvexplorer.gui.selection import Selection, open_selection
from wvexplorer.gui.split import Split
from wvexplorer.gui.widgets.basic import menu_text, timer
from wvexplorer.project.folder import CannotSave
from wvexplorer.project.merging import merged
from wvexplorer.project.project import Project, set_aside
from wvexplorer.vectors.embedding import Embedding
from wvexplorer.vectors.formats.container import to_json

if TYPE_CHECKING:
    from wvexplorer.corpus.corpus import Corpus

WordLists = dict[str, tuple[str, ...]]
_HISTORY = 200
_RETRY = 5000  # ms between attempts to save what the disk has refused


class Session(QObject):
    project_changed = Signal()  # another project is open: everything is new
    contents_changed = Signal()  # corpora or models were added, renamed or removed, or the project was saved
    data_changed = Signal()  # the current corpus or model
    split_changed = Signal()
    word_changed = Signal()
    lists_changed = Signal()
    trouble_changed = Signal()  # saving has begun to fail, or works again
    requested = Signal(object, object)  # a panel's key or a command's name, and what to hand it
    said = Signal(object)  # a passing message

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.jobs = Jobs(self)
        self.undo = QUndoStack(self, undoLimit=200)
        self._opening = Latest(self.jobs, self)
        self._left: list[Project] = []  # given up, and to be let go once their work has ended
        self._spares: dict[Job, Project] = {}  # with a copy of each held model, to be offered back after a crash
        self._retry = timer(self, self.write_changes, _RETRY, once=True)
        self._reset(Project.scratch())

    def _reset(self, project: Project) -> None:
        self.project = project
        self.corpus: Corpus | None = None
        self.model: Embedding | None = None
        self.split = Split.stored(project.get)
        self.word: str = project.get("word", "")
        self.word_lists: WordLists = dict(project.word_lists)
        self.changes = Changes(project)
        self.held: dict[Job, str] = {}  # the names of finished models and corpora that could not be saved yet
        self.damaged: dict[tuple[str, str], str] = {}  # as in `Selection`
        self._outside_changes = project.outside_changes
        self._earlier: list[str] = []
        self._later: list[str] = []

    def switch_to(self, project: Project) -> None:
        """Leave the present project: an unsaved one is given up, so ask first."""
        for job in self.jobs.active:
            if job.queue != "save":
                job.drop()
        self.undo.clear()
        self._left.append(self.project)
        self._reset(project)
        self.jobs.start(self, lambda _: None, queue="work", done=lambda _: self._let_go())
        for signal in (self.project_changed, self.contents_changed, self.lists_changed, self.data_changed):
            signal.emit()

        if self.split != Split():  # it may come from a page's settings, which that page is about to replace
            self.set_split()

        def select(error: Exception | None = None) -> None:
            if error is not None and explain(error):
                self.said.emit(explain(error))
            if project is self.project:
                self.select(model=project.get("model"), corpus=project.get("corpus"))

        if project.needs_upgrade:
            self.jobs.start(self, lambda _: project.upgrade(), queue="save", done=select, failed=select)
        else:
            select()

    def _let_go(self) -> None:
        while self._left:
            self.save(self._left.pop().discard)

    def close(self) -> None:
        """Stop all work and give up an unsaved project. A saved one is only closed."""
        self.jobs.close()
        for project in (*self._left, self.project):
            project.discard()
        for spare in self._spares.values():
            spare.close()

    def give_up_held(self) -> None:
        """The user has chosen to discard what could not be saved."""
        self._left += self._spares.values()
        self._spares = {}

    # The current corpus, model and split

    def select(
        self, model: str | None = None, corpus: str | None = None, then: Callable[[], object] | None = None
    ) -> None:
        """Make these current, by name, as `open_selection` sees fit. What is gone or damaged is replaced."""
        project = self.project
        current = (self.model.name if self.model else None, self.corpus.name if self.corpus else None)

        def show(chosen: Selection) -> None:
            self.model, self.corpus = chosen.model, chosen.corpus
            names = {"model": project.model_names, "corpus": project.corpus_names}
            damaged = {key: why for key, why in (self.damaged | chosen.damaged).items() if key[1] in names[key[0]]}
            for kind, thing in (("model", self.model), ("corpus", self.corpus)):
                name = None if thing is None else thing.name
                damaged.pop((kind, name or ""), None)
                if model or corpus or name not in current:  # two windows must not keep answering each other
                    self.remember(kind, name)
            self.damaged = damaged
            known = self.word in self.model if self.model else self.corpus and self.corpus.find(self.word) is not None
            if not self.word or (not known and not self._earlier):
                self.word = next(iter(self.starting_words()), "")
                self.word_changed.emit()
            self.data_changed.emit()
            if then:
                then()

        def fail(error: Exception) -> None:
            self.data_changed.emit()
            self.jobs.failed.emit(error)

        self._opening.start(lambda _: open_selection(project, (model, corpus), current), done=show, failed=fail)

    def starting_words(self, n: int = 1) -> list[str]:
        if self.model is not None:
            return starting_words(self.model.words, self.model.counts, n)
        return starting_words(self.corpus.words, self.corpus.frequencies, n) if self.corpus else []

    def build(
        self, title: str, make: Callable[[Job], Any], then: Callable[[Any], object] | None = None, **handlers: Any
    ) -> Job:
        """Make a model or a corpus on the work queue; it is saved in the project, and then becomes current.

        If the project refuses it, it is held until it can be saved.
        """
        project = self.project

        def add(made: Any) -> Any:
            return project.add_model(made) if isinstance(made, Embedding) else project.add_corpus(made)

        def work(job: Job) -> tuple[Any, bool]:
            made = make(job)
            try:
                return add(made), True
            except CannotSave:
                if isinstance(made, Embedding) and (spare := set_aside(made)):
                    self._spares[job] = spare
                return made, False

        def done(outcome: tuple[Any, bool]) -> None:
            made, is_saved = outcome
            if is_saved:
                saved(made)
            else:
                self.held[started] = made.name
                self.changes.put(started, lambda: self.jobs.post(partial(saved, add(made))))
                self.write_changes(lambda: None)

        def saved(made: Any) -> None:
            if spare := self._spares.pop(started, None):
                self.save(spare.discard)
            if project is self.project:
                self.held.pop(started, None)
                self.contents_changed.emit()
                kind = "model" if isinstance(made, Embedding) else "corpus"
                self.select(**{kind: made.name}, then=(lambda: then(made)) if then else None)

        handlers = {"notice": self.said.emit, **handlers}
        started = self.jobs.start(self, work, queue="work", title=title, done=done, **handlers)
        return started

    def change_contents(self, change: Callable[[], object], title: str = "", **select: Any) -> None:
        """Rename, remove or attach something in the project, and then select anew."""

        def done(_: object) -> None:
            self.contents_changed.emit()
            self.select(**select)

        self.jobs.start(self, lambda _: change(), queue="save", title=title, done=done)

    def set_split(self, **changes: Any) -> None:
        self.split = replace(self.split, **changes)
        self.remember("split", asdict(self.split))
        self.split_changed.emit()

    # The current word

    def set_word(self, word: str, *, typing: bool = False) -> None:
        """While `typing`, the word replaces the last one instead of adding a step to the history."""
        word = word.strip()
        if word and word != self.word:
            if not typing:
                self._earlier, self._later = [*self._earlier[-_HISTORY:], self.word], []
            self._show_word(word)

    def can_go(self, step: int) -> bool:
        return bool(self._earlier if step < 0 else self._later)

    def go_through_history(self, step: int) -> None:
        source, other = (self._earlier, self._later) if step < 0 else (self._later, self._earlier)
        if source:
            other.append(self.word)
            self._show_word(source.pop())

    def _show_word(self, word: str) -> None:
        self.word = word
        self.remember("word", word)
        self.word_changed.emit()

    def go(self, where: str, /, **request: Any) -> None:
        """Show a panel, with these values in its controls, or run a command of the window."""
        self.requested.emit(where, request)

    # What is kept in the project

    def recall(self, key: str, default: Any = None) -> Any:
        return self.changes.setting(key, default)

    def remember(self, key: str, value: Any) -> None:
        """Keep a small JSON value. A burst of changes is written once."""
        self.revise(key, self.recall(key), value)

    def revise(self, key: str, old: Any, new: Any, merge: Callable[[Any, Any, Any], Any] = merged) -> None:
        """Make in a setting the edits that turn `old` into `new`. What else has changed in it, in any window, stays."""
        old, new = json.loads(to_json([old, new]))
        if old != new:
            self.changes.edit_setting(key, partial(merge, old, new))
            self.write_changes()

    def edit_setting(self, text: str, key: str, old: Any, new: Any) -> None:
        """`revise` a setting that holds lists, as one step that can be undone."""

        def use(before: Any, after: Any) -> None:
            self.revise(key, before, after)
            self.lists_changed.emit()

        self.undoable(text, partial(use, old, new), partial(use, new, old))

    def write_changes(self, then: Callable[[], object] | None = None) -> None:
        """While the disk keeps refusing, only the first failure interrupts the user, and any that has a `then`."""
        changes = self.changes

        def note(problem: str) -> None:
            if problem != changes.problem:
                changes.problem = problem
                self.trouble_changed.emit()

        def done(_: object) -> None:
            note("")
            self._follow_other_windows()
            if then:
                then()

        def failed(error: Exception) -> None:
            if changes.problem and not then:
                self.said.emit("Your latest changes are still not saved.")
            else:
                self.jobs.failed.emit(error)
            note(explain(error) or "Something went wrong.")
            self._retry.start()

        self.jobs.start(self, lambda _: changes.write(), queue="save", done=done, failed=failed)

    def save_now(self) -> None:
        """See that the project's folder holds everything, and say so."""
        project = self.project
        self.changes.put("everything", project.save)
        self.write_changes(lambda: self.said.emit(f"Saved. Every change goes straight to {project.folder}"))

    def catch_up(self) -> None:
        """Show what other windows have saved."""
        project = self.project
        handlers: dict[str, Any] = {"done": lambda _: self._follow_other_windows(), "failed": lambda _: None}
        self.jobs.start(self, lambda _: project.refresh(), queue="save", **handlers)

    def _follow_other_windows(self) -> None:
        if self._outside_changes != self.project.outside_changes:
            self._outside_changes = self.project.outside_changes
            self.contents_changed.emit()
            if not self._opening.busy:
                self.select()

    def save(self, change: Callable[[], object]) -> None:
        """Write something to the project, in turn and off the GUI thread."""
        self.jobs.start(self, lambda _: change(), queue="save")

    def undoable(self, text: str, redo: Callable[[], object], undo: Callable[[], object]) -> QUndoCommand:
        """Do something that Edit > Undo takes back."""
        self.undo.push(step := _Edit(text, redo, undo))
        return step

    def withdraw(self, step: QUndoCommand) -> None:
        """Forget a step that has failed."""
        if shiboken6.isValid(step):
            step.setObsolete(True)
            if self.undo.command(self.undo.index() - 1) is step:
                self.undo.undo()

    def edit_lists(self, text: str, lists: WordLists) -> None:
        """Replace the word lists, as one step that can be undone."""

        def use(chosen: WordLists) -> None:
            self.word_lists = chosen
            self.changes.put("word lists", partial(self.project.set_word_lists, chosen))
            self.write_changes()
            self.lists_changed.emit()

        before = self.word_lists
        if list(lists.items()) != list(before.items()):
            self.undoable(text, lambda: use(lists), lambda: use(before))

    def add_to_list(self, name: str, words: "list[str] | tuple[str, ...]") -> None:
        merged = tuple(dict.fromkeys([*self.word_lists.get(name, ()), *words]))
        self.edit_lists(f"add to “{name}”", {**self.word_lists, name: merged})
        self.said.emit(f"“{name}” now has {counted(len(merged), 'word')}.")


@guarded
class _Edit(QUndoCommand):
    def __init__(self, text: str, redo: Callable[[], object], undo: Callable[[], object]) -> None:
        super().__init__(menu_text(text))
        self._redo, self._undo = redo, undo

    def redo(self) -> None:
        self._redo()

    def undo(self) -> None:
        self._undo()
