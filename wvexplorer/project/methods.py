"""Draft the methods paragraph of a paper from what a result was computed on."""

import hashlib
import inspect
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from importlib import metadata
from pathlib import Path
from typing import Any

from wvexplorer.analysis.bias.debias import HARD
from wvexplorer.analysis.change.periods import SLICE_SETTINGS
from wvexplorer.analysis.stability.resampling import Runs
from wvexplorer.base.call import Call
from wvexplorer.base.options import Options, describe
from wvexplorer.base.table import Result
from wvexplorer.base.version import __version__
from wvexplorer.base.wording import counted, listed
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.tokeniser import TokeniserOptions
from wvexplorer.project.references import (
    ENCODER_SOURCES,
    LAYOUT_SOURCES,
    METHOD_SOURCES,
    PROCEDURES,
    REFERENCES,
    SET_SOURCES,
    TRAINING_SOURCES,
)
from wvexplorer.project.report import THE_RESULT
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
_FILE_FACTS = {
    "name": "the file {}",
    "format": "{}",
    "size": "{:,} bytes",
    "sha256_of_start": "SHA-256 of its start {:.16}",
    "limit": "as far as word {:,}",
}
_ALWAYS_STATED = ("tokeniser", "language", "lowercase", "punctuation")
_NEVER_STATED = {"encoder", "download", "offline"}  # the first has a sentence of its own
_MOST_LISTED, _MOST_WORDS = 12, 400


def describe_call(call: Call, result: Result) -> tuple[list[str], list[str]]:
    """Sentences on its corpora, models and settings; and the works that they cite, as keys of `REFERENCES`."""
    call, settings, sources, data = _underlying(call), [], list[str](), []
    module = call.function.__module__.removeprefix("wvexplorer.analysis.")
    sentences = [*_sets(result), *filter(None, [PROCEDURES.get(module)])]
    for value in _flattened([call.args, call.kwargs]):
        if isinstance(value, Corpus | Embedding):
            data.append(f"“{value.name}”")
        if isinstance(value, Corpus):
            facts = {"name": value.name, "hash": value.hash, "tokens": value.n_tokens, "documents": value.n_documents}
            sentences += _corpus(facts, value.options)
        elif isinstance(value, Embedding):
            sentences += _model(value)
        elif isinstance(value, Runs):
            sentences.append(
                f"Intervals for “{value.model.name}” come from {counted(len(value), 'model')} retrained on resampled "
                "texts, after Antoniak and Mimno (2018)."
            )
        elif isinstance(value, Options):
            values = {name: each for name, each in value.to_dict().items() if each not in (None, "", (), [])}
            sentences += _encoder(values["encoder"]) if "encoder" in values else []
            sources += LAYOUT_SOURCES.get(values.get("layout") or values.get("method", ""), ())
            settings.append(_listed(type(value), {name: values[name] for name in values.keys() - _NEVER_STATED}))
    if module == "bias.over_time":
        sentences.append(
            f"For bias, each period's model was trained {_training(SLICE_SETTINGS.to_dict())}; the rest automatic."
        )
    sources += [key for prefix, keys in METHOD_SOURCES.items() if f"{module}.".startswith(f"{prefix}.") for key in keys]
    clauses = [f"rests on {_joined(list(dict.fromkeys(data)))}"] if data else []
    clauses += [f"follows {_joined(sources)}"] if sources else []
    clauses += ["has senses as the user named and corrected them"] * bool(call.kwargs.get("sorting"))
    if used := "; ".join(filter(None, settings)):
        clauses.append(f"used these settings: {used}")
    if clauses:
        sentences.append(f"{THE_RESULT} {_joined(clauses)}.")
    sentences.append(f"The analyses were run in wvexplorer {__version__} ({_versions('NumPy', 'SciPy', 'numba')}).")
    return sentences, [key for key in REFERENCES if any(key in sentence for sentence in sentences)]


def describe_inputs(call: Call) -> list[str]:
    """The word lists in full, since scores depend on them, and the files that were read."""
    call, lines = _underlying(call), []
    for name, value in inspect.signature(call.function).bind_partial(*call.args, **call.kwargs).arguments.items():
        values = list(value) if isinstance(value, list | tuple) else [value] * isinstance(value, Path)
        if values and name != "names" and all(isinstance(each, str) for each in values):
            heading = f"List {name.upper()}" if len(name) == 1 else name.replace("_", " ").capitalize()
            lines.append(f"{heading}: {listed(values, _MOST_WORDS, quoted=False)}.")
        for path in (each for each in values if isinstance(each, Path) and each.is_file()):
            with path.open("rb") as file:
                lines.append(f"File: {path.name} (SHA-256 {hashlib.file_digest(file, 'sha256').hexdigest()[:16]}).")
    return lines


def _underlying(call: Call) -> Call:
    """For a closer look at another result, the call that gave that one."""
    first = next(iter(call.args), None)
    return getattr(first, "recipe", None) or call if isinstance(first, Result) else call


def _flattened(value: Any) -> Iterator[Any]:
    if isinstance(value, list | tuple | dict):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _flattened(each)
    else:
        yield value


def _joined(parts: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(parts[:-1]), parts[-1])))


def _versions(*libraries: str) -> str:
    found = []
    for name in libraries:
        with suppress(metadata.PackageNotFoundError):  # kept vectors open without the encoder's libraries
            found.append(f"{name} {metadata.version(name)}")
    return ", ".join(found)


def _source(name: str, sources: Mapping[str, str]) -> str | None:
    return next((key for pattern, key in sources.items() if re.match(pattern, name)), None)


def _sets(result: Result) -> list[str]:
    scores = [result.score] if hasattr(result, "score") else getattr(result, "scores", ())
    names = [each.source.name for each in scores if hasattr(each, "source")]
    names = names or (list(result.table["set"]) if "set" in result.table.names else [])
    return [f"The set “{name}” is from {key}." for name in dict.fromkeys(names) if (key := _source(name, SET_SOURCES))]


def _encoder(name: str) -> list[str]:
    folder = Path(name)
    elmo = folder.is_dir() and any(folder.glob("*.hdf5"))
    key = _source(f"ELMo ({folder.name})" if elmo else folder.name, ENCODER_SOURCES)
    libraries = "" if elmo else _versions("transformers", "torch")
    return [
        f"The encoder was “{folder.name if folder.is_absolute() else name}”"
        f"{f', from {key}' if key else ''}{f', run with {libraries}' if libraries else ''}."
    ]


def _training(settings: Mapping[str, Any]) -> str:
    algorithm = settings["algorithm"]
    stated = {name: each for name, each in settings.items() if name not in ("algorithm", "preset") and each is not None}
    return (
        f"by {_ALGORITHMS[algorithm]}, after {_joined(TRAINING_SOURCES[algorithm])}, with these settings: "
        f"{_listed(Settings, stated | {'algorithm': algorithm}, skip='algorithm')}"
    )


def _corpus(facts: Mapping[str, Any], options: TokeniserOptions) -> list[str]:
    stated = {name: getattr(options, name) for name in _ALWAYS_STATED} | options.changed()
    documents = counted(facts["documents"], "document")
    return [
        f"The corpus “{facts['name']}” (hash {facts['hash']}) has {facts['tokens']:,} tokens in {documents}, "
        f"tokenised in wvexplorer with these settings: {_listed(TokeniserOptions, stated)}."
    ]


def _model(model: Embedding) -> list[str]:
    facts, steps = model.provenance, model.provenance.get("derived", ())
    # A debiased copy has its original's size and training, which are then stated once.
    original = steps[0]["source"] if [step.get("step") for step in steps] == [HARD] else None
    size = f"The model “{original or model.name}” ({len(model):,} words, {model.dim} dimensions)"
    if "corpus" in facts and facts.get("settings", {}).get("algorithm") in _ALGORITHMS:
        sentences = [
            *_corpus(facts["corpus"], model.tokeniser),
            f"{size} was trained on “{facts['corpus']['name']}” in wvexplorer {facts['version']} "
            f"{_training(facts['settings'])}.",
        ]
    else:
        source = facts.get("source", {})
        stated = ", ".join(text.format(source[name]) for name, text in _FILE_FACTS.items() if source.get(name))
        sentences = [f"{size} was read from {stated}." if stated else f"{size} was made elsewhere."]
    if model.partial:
        sentences.append(f"The training of “{model.name}” was stopped before its end.")
    for step in steps:
        details = {name: value for name, value in step.items() if name not in ("step", "source") and value != []}
        stated = "; ".join(f"{name.replace('_', ' ')} = {_value(value)}" for name, value in details.items())
        after = ", after Bolukbasi et al. (2016)" * (step.get("step") == HARD)
        origin = f" from “{step['source']}”" if step.get("source") else ""
        how = f"{step.get('step', 'a further step')}{after}{f', with {stated}' if stated else ''}"
        sentences.append(f"“{model.name}” was derived{origin} by {how}.")
    return sentences


def _listed(kind: type[Options], values: Mapping[str, Any], skip: str = "") -> str:
    everything = {each.name: each.default for each in describe(kind)} | dict(values)
    stated = [each for each in describe(kind) if each.name in values.keys() - {skip} and each.applies(everything)]
    return "; ".join(
        f"{each.label.lower()} = {each.choices[values[each.name]] if each.choices else _value(values[each.name])}"
        for each in stated
    )


def _value(value: Any) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, list | tuple):
        items = ["/".join(map(str, each)) if isinstance(each, list | tuple) else _value(each) for each in value]
        return listed(items, _MOST_LISTED, quoted=False)
    return f"{value:g}" if isinstance(value, float) else str(value)
