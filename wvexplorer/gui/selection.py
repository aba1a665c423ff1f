"""Which corpus and model to make current, passing over those that cannot be opened."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from wvexplorer.base.errors import UserError
from wvexplorer.project.project import Project
from wvexplorer.vectors.embedding import Embedding

if TYPE_CHECKING:
    from wvexplorer.corpus.corpus import Corpus

Names = tuple[str | None, str | None]  # of a model and a corpus


@dataclass
class Selection:
    model: Embedding | None = None
    corpus: "Corpus | None" = None
    damaged: dict[tuple[str, str], str] = field(default_factory=dict)  # ("model" or "corpus", name) -> the problem


def open_selection(project: Project, wanted: Names, current: Names) -> Selection:
    """A model that is asked for brings its corpus, and a corpus a model of its own or none. Imported vectors stay."""
    chosen, links = Selection(), project.model_corpora

    def first(kind: str, names: Iterable[str | None], known: Collection[str]) -> Any:
        opener: Callable[[str], Any] = getattr(project, kind)
        for name in (each for each in names if each in known and (kind, each) not in chosen.damaged):
            try:
                return opener(str(name))
            except UserError as problem:
                chosen.damaged[kind, str(name)] = str(problem)
        return None

    chosen.model = first("model", [wanted[0]], links)
    brought = links[chosen.model.name] if chosen.model else None
    corpora = project.corpus_names
    chosen.corpus = first("corpus", [wanted[1], brought, current[1], *reversed(corpora)], corpora)
    if chosen.model is None:
        texts = chosen.corpus and chosen.corpus.name
        models = [name for name in (current[0], *reversed(links)) if name in links]
        own, imported = ([name for name in models if links[name] == each] for each in (texts, None))
        if texts and texts == wanted[1]:
            chosen.model = first("model", [*own, current[0] if current[0] in imported else None], links)
        else:
            chosen.model = first("model", [current[0], *own, *(imported if texts else models)], links)
    # These are worked out here, and not on the GUI thread.
    if chosen.model is not None:
        chosen.model.index, chosen.model.has_data  # noqa: B018
    if chosen.corpus is not None:
        chosen.corpus.words, chosen.corpus.metadata, chosen.corpus.document_name(0)
    return chosen
