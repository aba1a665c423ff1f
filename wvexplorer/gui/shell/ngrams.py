"""Make a model for each period of some Google Books n-grams."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from wvexplorer.base.compute.process import run_in_process
from wvexplorer.gui.session import Session
from wvexplorer.gui.widgets import dialogs
from wvexplorer.gui.widgets.basic import column, framed, label
from wvexplorer.gui.widgets.form import Form

if TYPE_CHECKING:
    from wvexplorer.vectors.embedding import Embedding

_ABOUT = (
    "N-grams have counts by year, but no documents. Each period gets a model, for Neighbours, Compare and Bias. "
    "Large files take hours; you can go on working meanwhile."
)


def open_ngrams(window: QWidget, session: Session, paths: Sequence[Path] = ()) -> None:
    from wvexplorer.training.ngrams import NgramOptions, train_ngrams

    if not (paths := paths or dialogs.files_to_open(window, "Open Google Books n-grams")):
        return
    layout = column(label(_ABOUT, wrap=True))
    body = framed(layout)
    form = Form(body, layout, NgramOptions, label_width=130)
    if not dialogs.confirm(window, "Open n-grams", body, "Make models"):
        return

    def save(model: "Embedding", then: Callable[[object], None] | None) -> None:
        session.build(f"Saving {model.name}", lambda _: model, then)

    def add(models: "list[Embedding]") -> None:
        for model in models:
            save(model, (lambda _: session.go("word_change")) if model is models[-1] else None)

    work = partial(run_in_process, train_ngrams, list(paths), **form.options().changed())
    session.jobs.start(
        session,
        lambda job: work(progress=job),
        queue="work",
        title="Training on the n-grams",
        done=add,
        notice=session.said.emit,
    )
