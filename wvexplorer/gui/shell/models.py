"""What the Model menu does."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from wvexplorer.base.errors import UserError
from wvexplorer.gui.jobs import Job
from wvexplorer.gui.session import Session
from wvexplorer.gui.widgets import dialogs
from wvexplorer.gui.widgets.basic import column, framed, label
from wvexplorer.gui.widgets.controls import Choice
from wvexplorer.gui.widgets.exporting import save_file
from wvexplorer.gui.widgets.status import Offers
from wvexplorer.project.retraining import can_be_retrained, retrained
from wvexplorer.vectors.combination import VECTOR_CHOICES
from wvexplorer.vectors.embedding import Embedding

_KINDS = {
    ".wvx": "wvexplorer model",
    ".vec": "word2vec text",
    ".bin": "word2vec binary",
    ".tsv": "Embedding Projector",
}


def _current(session: Session) -> Embedding:
    if session.model is None:
        raise UserError("There is no model yet; train one or open a file of vectors.")
    return session.model


def _pick(window: QWidget, title: str, prompt: str, choices: dict[Any, str], value: Any) -> Any:
    choice = Choice(choices, value=value)
    choice.setMaximumWidth(600)
    return choice.value if dialogs.confirm(window, title, framed(column(label(prompt, wrap=True), choice))) else None


def save_model(window: QWidget, session: Session) -> None:
    from wvexplorer.vectors.formats.export import bin_is_fasttext
    from wvexplorer.vectors.formats.saving import save_vectors

    model = _current(session)
    kinds = _KINDS | {".bin": "fastText binary"} if bin_is_fasttext(model) else _KINDS
    if path := dialogs.file_to_save(window, "Save the model", model.name, kinds):
        save_file(session, path, lambda job: save_vectors(model, path, job))


def rename_model(window: QWidget, session: Session) -> None:
    old, project = _current(session).name, session.project
    if name := dialogs.ask_text(window, "Rename the model", "New name", old):
        session.change_contents(lambda: project.rename_model(old, name), model=name)


def duplicate_model(_: QWidget, session: Session) -> None:
    name, project = _current(session).name, session.project
    session.change_contents(lambda: project.duplicate_model(name))
    session.said.emit(f"Made a copy of “{name}”.")


def delete_model(window: QWidget, session: Session, name: str = "") -> None:
    name, project = name or _current(session).name, session.project
    if dialogs.choose(window, f"Delete the model “{name}”? This cannot be undone.", ["Delete"], destroys=True):
        session.change_contents(lambda: project.remove_model(name))


def switch_vectors(window: QWidget, session: Session) -> None:
    model = _current(session)
    prompt = "Training learns a target and a context vector for each word. Make a model that uses:"
    used = model.provenance.get("settings", {}).get("vectors")
    if choice := _pick(window, "Switch vectors", prompt, VECTOR_CHOICES, used):
        session.build("Switching vectors", lambda _: model.with_vectors(choice))


def attach_corpus(window: QWidget, session: Session) -> None:
    model, project = _current(session), session.project
    if not project.corpus_names:
        raise UserError("There are no texts to attach; open some first.")
    prompt = f"Show the words of “{model.name}” in these texts:"
    names = {name: name for name in project.corpus_names}
    if name := _pick(window, "Attach texts", prompt, names, session.corpus and session.corpus.name):
        session.change_contents(lambda: project.attach_corpus(model.name, name), model=model.name)


def outdated_notice(session: Session) -> tuple[str, Offers] | None:
    """If the current model has not seen its texts as they now are: that, and the ways to one that has."""
    project, outdated = session.project, {info["name"]: info for info in session.project.outdated_models()}
    if session.model is None or (own := outdated.get(session.model.name)) is None:
        return None
    text = f"“{own['name']}” was trained on an earlier state of “{own['corpus']}”."
    if not can_be_retrained(own["provenance"]):
        return f"{text} Train the model that it was made from again, and make it anew.", {}
    fresh = [project.model_info(name) for name in project.model_names if name not in outdated]
    successors = {_recipe(info): info["name"] for info in fresh if not info["provenance"].get("partial")}
    if successor := successors.get(_recipe(own)):
        return text, {"Show the new model": partial(session.select, model=successor)}
    waiting = {_recipe(info): name for name, info in outdated.items() if can_be_retrained(info["provenance"])}
    others = [name for recipe, name in waiting.items() if recipe not in successors and recipe != _recipe(own)]
    offers: dict[str, Any] = {"Train again": partial(_train_again, session, [own["name"]])}
    if others:
        offers[f"Train all {len(others) + 1} again"] = partial(_train_again, session, [*others, own["name"]])
    return text, offers


def _recipe(info: dict[str, Any]) -> str:
    return repr([info["corpus"], info["provenance"].get("settings"), info["provenance"].get("derived")])


def _train_again(session: Session, names: list[str]) -> None:
    project = session.project

    def work(name: str, job: Job) -> Embedding:
        return retrained(project.model(name), job)

    for name in names:
        title = f"Training “{name}” again"
        if name in project.model_names and not session.jobs.find(title):
            session.build(title, partial(work, name))
