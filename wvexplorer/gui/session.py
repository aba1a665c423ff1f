"""What all pages share: the project, and the current corpus, model and word."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from wvexplorer.analysis.starting_words import starting_words
from wvexplorer.base.progress import Progress
from wvexplorer.base.wording import counted
from wvexplorer.figures.guard import guarded
from wvexplorer.gui.changes import Changes
from wvexplorer.gui.jobs import Job, Jobs, Latest
from wvexplorer.gui.widgets.basic import menu_text
from wvexplorer.project.project import Project
from wvexplorer.vectors.embedding import Embedding

if TYPE_CHECKING:
    from wvexplorer.corpus.corpus import Corpus

WordLists = dict[str, tuple[str, ...]]
_HISTORY = 200


class Session(QObject):
    project_changed = Signal()  # another project is open: everything is new
    contents_changed = Signal()  # corpora or models were added, renamed or removed, or the project was saved
    data_changed = Signal()  # the current corpus or model
    word_changed = Signal()
    lists_changed = Signal()
    requested = Signal(object, object)  # a panel's key or a command's name, and what to hand it
    said = Signal(object)  # a passing message

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.jobs = Jobs(self)
        self.undo = QUndoStack(self, undoLimit=200)
        self._opening = Latest(self.jobs, self)
        self._left: list[Project] = []  # given up, and to be let go once their work has ended
        self._reset(Project.scratch())

    def _reset(self, project: Project) -> None:
        self.project = project
        self.corpus: Corpus | None = None
        self.model: Embedding | None = None
        self.word: str = project.get("word", "")
        self.word_lists: WordLists = dict(project.word_lists)
        self.changes = Changes()
        self._settings: dict[str, Any] = {}
        self._earlier: list[str] = []
        self._later: list[str] = []

    def switch_to(self, project: Project) -> None:
        """Leave the present project: an unsaved one is given up, so ask first."""
        for job in self.jobs.active:
            if job.lane != "save":
                job.drop()
        self.undo.clear()
        self._left.append(self.project)
        self._reset(project)
        self.jobs.start(self, lambda _: None, lane="work", done=lambda _: self._let_go())
        for signal in (self.project_changed, self.contents_changed, self.lists_changed, self.data_changed):
            signal.emit()
        self.select(model=project.get("model"), corpus=project.get("corpus"))

    def _let_go(self) -> None:
        while self._left:
            self.save(self._left.pop().discard)

    def close(self) -> None:
        """Stop all work and give up an unsaved project. A saved one is only closed."""
        self.jobs.close()
        for project in (*self._left, self.project):
            project.discard()

    # The current corpus and model

    def select(
        self, model: str | None = None, corpus: str | None = None, then: Callable[[], object] | None = None
    ) -> None:
        """Make these current, by name. A model brings its own corpus, unless one is named. What is gone is replaced."""
        project = self.project
        corpus_named = corpus in project.corpus_names
        model_name = _first_of(project.model_names, model, self.model and self.model.name)
        corpus_name = _first_of(project.corpus_names, corpus, self.corpus and self.corpus.name)

        def load(_: Progress) -> tuple[Embedding | None, "Corpus | None"]:
            loaded = project.model(model_name) if model_name else None
            if loaded is not None:
                loaded.index, loaded.has_data  # noqa: B018 - computed here, not on the GUI thread
            texts = project.corpus(corpus_name) if corpus_name else None
            if model and loaded is not None and loaded.corpus is not None and not corpus_named:
                texts = loaded.corpus
            if texts is not None:
                texts.words, texts.metadata  # noqa: B018
            return loaded, texts

        def show(loaded: tuple[Embedding | None, "Corpus | None"]) -> None:
            self.model, self.corpus = loaded
            self.remember("model", model_name)
            self.remember("corpus", self.corpus and self.corpus.name)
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

        self._opening.start(load, done=show, failed=fail)

    def starting_words(self, n: int = 1) -> list[str]:
        if self.model is not None:
            return starting_words(self.model.words, self.model.counts, n)
        return starting_words(self.corpus.words, self.corpus.frequencies, n) if self.corpus else []

    def build(
        self, title: str, make: Callable[[Job], Any], then: Callable[[Any], object] | None = None, **handlers: Any
    ) -> Job:
        """Make a model or a corpus on the work lane; it is saved in the project, and then becomes current."""
        project = self.project

        def work(job: Job) -> Any:
            made = make(job)
            return project.add_model(made) if isinstance(made, Embedding) else project.add_corpus(made)

        def done(made: Any) -> None:
            self.contents_changed.emit()
            kind = "model" if isinstance(made, Embedding) else "corpus"
            self.select(**{kind: made.name}, then=(lambda: then(made)) if then else None)

        return self.jobs.start(
            self, work, lane="work", title=title, done=done, **{"notice": self.said.emit, **handlers}
        )

    def change_contents(self, change: Callable[[], object], **select: Any) -> None:
        """Rename, remove or attach something in the project, and then select anew."""

        def done(_: object) -> None:
            self.contents_changed.emit()
            self.select(**select)

        self.jobs.start(self, lambda _: change(), lane="save", done=done)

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
        return self._settings[key] if key in self._settings else self.project.get(key, default)

    def remember(self, key: str, value: Any) -> None:
        """Keep a small JSON value. A burst of changes is written once."""
        if self.recall(key) == value:
            return
        self._settings[key] = value
        self.changes.put(f"setting/{key}", partial(self.project.set, key, value))
        self.write_changes()

    def write_changes(self, then: Callable[[], object] | None = None) -> None:
        """While the disk keeps refusing, only the first failure interrupts the user, and any that has a `then`."""
        changes = self.changes

        def done(_: object) -> None:
            changes.stuck = False
            if then:
                then()

        def failed(error: Exception) -> None:
            if changes.stuck and not then:
                self.said.emit("Your latest changes are still not saved.")
            else:
                self.jobs.failed.emit(error)
            changes.stuck = True

        self.jobs.start(self, lambda _: changes.write(), lane="save", done=done, failed=failed)

    def save(self, change: Callable[[], object]) -> None:
        """Write something to the project, in turn and off the GUI thread."""
        self.jobs.start(self, lambda _: change(), lane="save")

    def undoable(self, text: str, redo: Callable[[], object], undo: Callable[[], object]) -> None:
        """Do something that Edit > Undo takes back."""
        self.undo.push(_Edit(text, redo, undo))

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


def _first_of(names: list[str], *wishes: Any) -> str | None:
    return next((wish for wish in wishes if wish in names), names[-1] if names else None)
