"""Draft the methods paragraph of a paper from what a result was computed on."""

from collections.abc import Iterator, Mapping
from importlib import metadata
from typing import Any

from wvexplorer.base.call import Call
from wvexplorer.base.options import Options, describe
from wvexplorer.base.version import __version__
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.tokeniser import TokeniserOptions
from wvexplorer.project.references import LAYOUT_SOURCES, METHOD_SOURCES, TRAINING_SOURCES
from wvexplorer.training.settings import Settings
from wvexplorer.vectors.embedding import Embedding

_ALGORITHMS = {
    "sgns": "skip-gram with negative sampling",
    "cbow": "CBOW with negative sampling",
    "glove": "GloVe",
    "svd": "a truncated SVD of the PPMI matrix",
    "lsa": "latent semantic analysis",
    "softmax": "skip-gram with the full softmax",
}
_ALWAYS_STATED = ("tokeniser", "lowercase", "punctuation")
_MOST_LISTED = 12


def describe_call(call: Call, title: str) -> tuple[list[str], list[str]]:
    """Sentences on its corpora, models and settings; and the works that they cite, as keys of `REFERENCES`."""
    sentences, settings = [], []
    cited: list[str] = []
    sources: list[str] = []
    for value in _flattened([call.args, call.kwargs]):
        if isinstance(value, Corpus):
            facts = {"name": value.name, "hash": value.hash, "tokens": value.n_tokens, "documents": value.n_documents}
            sentences += _corpus(facts, value.options)
        elif isinstance(value, Embedding):
            sentences += _model(value)
            cited += TRAINING_SOURCES.get(value.provenance.get("settings", {}).get("algorithm"), ())
        elif isinstance(value, Options):
            values = value.to_dict()
            sources += LAYOUT_SOURCES.get(values.get("method", ""), ())
            settings.append(
                _listed(type(value), {name: each for name, each in values.items() if each not in (None, "", ())})
            )
    place = f"{call.function.__module__.removeprefix('wvexplorer.analysis.')}."
    sources += [key for prefix, keys in METHOD_SOURCES.items() if place.startswith(f"{prefix}.") for key in keys]
    used = "; ".join(filter(None, settings))
    clauses = [f"follows {' and '.join(sources)}"] * bool(sources) + [f"used these settings: {used}"] * bool(used)
    if clauses:
        sentences.append(f"The result “{title}” {' and '.join(clauses)}.")
    versions = ", ".join(f"{name} {metadata.version(name)}" for name in ("NumPy", "SciPy", "numba"))
    sentences.append(f"The analyses were run in wvexplorer {__version__} ({versions}).")
    return sentences, [*cited, *sources]


def _flattened(value: Any) -> Iterator[Any]:
    if isinstance(value, list | tuple | dict):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _flattened(each)
    else:
        yield value


def _corpus(facts: Mapping[str, Any], options: TokeniserOptions) -> list[str]:
    stated = {name: getattr(options, name) for name in _ALWAYS_STATED} | options.changed()
    documents = f"{facts['documents']:,} document" + "s" * (facts["documents"] != 1)
    return [
        f"The corpus “{facts['name']}” (hash {facts['hash']}) has {facts['tokens']:,} tokens in {documents}, "
        f"tokenised with these settings: {_listed(TokeniserOptions, stated)}."
    ]


def _model(model: Embedding) -> list[str]:
    facts, size = model.provenance, f"The model “{model.name}” ({len(model):,} words, {model.dim} dimensions)"
    settings = {name: value for name, value in facts.get("settings", {}).items() if value is not None}
    if "corpus" in facts and settings.get("algorithm") in _ALGORITHMS:
        algorithm = settings["algorithm"]
        stated = {name: value for name, value in settings.items() if name not in ("algorithm", "preset", "dim")}
        sentences = [
            *_corpus(facts["corpus"], model.tokeniser),
            f"{size} was trained on “{facts['corpus']['name']}” by {_ALGORITHMS[algorithm]}, after "
            f"{' and '.join(TRAINING_SOURCES[algorithm])}, in wvexplorer {facts['version']} with these settings: "
            f"{_listed(Settings, stated)}.",
        ]
    else:
        source = "; ".join(f"{name} {value}" for name, value in facts.get("source", {}).items())
        sentences = [f"{size} was imported ({source})." if source else f"{size} was made elsewhere."]
    if model.partial:
        sentences.append(f"The training of “{model.name}” was stopped before its end.")
    for step in facts.get("derived", ()):
        details = "; ".join(f"{name.replace('_', ' ')} {_value(value)}" for name, value in step.items())
        sentences.append(f"“{model.name}” was then changed by a further step ({details}).")
    return sentences


def _listed(kind: type[Options], values: Mapping[str, Any]) -> str:
    everything = {each.name: each.default for each in describe(kind)} | dict(values)
    stated = [each for each in describe(kind) if each.name in values and each.applies(everything)]
    return "; ".join(
        f"{each.label.lower()} {each.choices[values[each.name]] if each.choices else _value(values[each.name])}"
        for each in stated
    )


def _value(value: Any) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, list | tuple):
        more = f" and {len(value) - _MOST_LISTED:,} more" if len(value) > _MOST_LISTED else ""
        return ", ".join(map(_value, value[:_MOST_LISTED])) + more
    return f"{value:g}" if isinstance(value, float) else str(value)
