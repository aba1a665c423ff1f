"""Train word vectors on your own texts and explore them. Names are imported on first use."""

from importlib import import_module
from typing import Any

from wvexplorer.api.questions import QUESTIONS, STEPS
from wvexplorer.base.version import __version__ as __version__

_HOMES = {
    "Corpus": "corpus.corpus",
    "Embedding": "vectors.embedding",
    "Progress": "base.progress",
    "Project": "project.project",
    "UnknownWord": "base.errors",
    "UserError": "base.errors",
    "corpus_from_texts": "corpus.importing.load",
    "debias": "analysis.bias.debias",
    "load_corpus": "corpus.importing.load",
    "load_vectors": "vectors.formats.files",
    "save_conllu": "corpus.writing.conllu",
    "save_figure": "figures.export",
    "train": "training.train",
    "train_ngrams": "training.ngrams",
    "train_swapped": "analysis.bias.counterfactual",
}
_CORRECTIONS = "add_column attach_table columns_from_names merge_labels remove_column rename_column set_metadata"
_HOMES |= dict.fromkeys(_CORRECTIONS.split(), "corpus.corrections")
_HOMES |= dict.fromkeys(["add_texts", "cut_at_headings", "cut_into_passages", "remove_documents"], "corpus.editing")
_ANALYSES = {name: f"{module}:{name}" for name, module in STEPS.items()}
_ANALYSES |= {question.python_name: question.function for question in QUESTIONS}
__all__ = [*_HOMES, *_ANALYSES]


def __getattr__(name: str) -> Any:
    if name in _ANALYSES:
        from wvexplorer.analysis.question import load
        from wvexplorer.api.public import with_keywords

        question = next((each for each in QUESTIONS if each.python_name == name), None)
        return with_keywords(load("analysis", _ANALYSES[name]), question)
    if name not in _HOMES:
        raise AttributeError(f"module 'wvexplorer' has no attribute {name!r}")
    return getattr(import_module(f"wvexplorer.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
