"""Draft the methods section of a paper from what a result was computed on."""

import hashlib
import inspect
import re
from collections import ChainMap
from collections.abc import Iterator, Mapping
from contextlib import suppress
from importlib import metadata
from pathlib import Path
from typing import Any

from wvexplorer.analysis.bias.debias import HARD, SWAPPED
from wvexplorer.analysis.procedure import Given, Procedure, procedure_of
from wvexplorer.analysis.stability.bootstrap import Runs
from wvexplorer.base.call import Call
from wvexplorer.base.options import Options
from wvexplorer.base.table import Result
from wvexplorer.base.version import __version__
from wvexplorer.base.wording import counted, joined, written
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.grammar.tags import is_parsed, taggers, type_tags
from wvexplorer.corpus.groups import GroupOptions, is_ordered
from wvexplorer.corpus.tokenise.languages import NAMES
from wvexplorer.corpus.tokenise.tokeniser import TokeniserOptions
from wvexplorer.project.snapshots import PARTS, Methods
from wvexplorer.report.references import ENCODER_SOURCES, SET_SOURCES, citation
from wvexplorer.training.settings import DESCRIPTIONS, Settings
from wvexplorer.vectors.embedding import Embedding

_FILE_FACTS = {
    "format": "{}",
    "size": "{:,} bytes",
    "sha256_of_start": "SHA-256 of its start {:.16}",
    "limit": "as far as word {:,}",
}
_MOST_WORDS = 400


def describe_call(call: Call, result: Result) -> Methods:
    call, corpora, models = _underlying(call), list[str](), list[str]()
    procedure, arguments = procedure_of(call.function), _arguments(call)
    options = [each.to_dict() for each in _flattened(arguments) if isinstance(each, Options)]
    given = ChainMap(arguments, *options, {"result": result})
    methods: Methods = {part: [] for part in PARTS}
    methods["materials"] += _sets(result) if "corpus" not in arguments else []  # or the set is that corpus
    told = [each for text in procedure.told(given) for each in re.split(r"(?<=\.) (?=[A-Z])", text)]
    for part, sentences in (("procedures", told), ("settings", _settings(procedure, arguments, given))):
        methods[part] += [_reworded(each, _of_periods(arguments, result)) for each in sentences]
    methods["software"] += [
        f"The analyses were run in wvexplorer {__version__}, with {_versions('NumPy', 'SciPy', 'numba')}."
    ]
    for value in _flattened(arguments):
        if isinstance(value, Corpus):
            corpora.append(f"the corpus “{value.name}”")
            facts = {"name": value.name, "hash": value.hash, "tokens": value.n_tokens, "documents": value.n_documents}
            methods["corpora"].append(_corpus(facts | {"taggers": taggers(value)}, value.options))
            if type_tags(value)[0] and not taggers(value):
                methods["corpora"].append(f"Where the files of “{value.name}” gave tokens and tags, these were kept.")
        elif isinstance(value, Embedding):
            models.append(f"“{value.name}”")
            if "corpus" in value.provenance:
                methods["corpora"].append(_corpus(value.provenance["corpus"], value.tokeniser))
            methods["models"] += _model(value)
        elif isinstance(value, Runs):
            methods["procedures"].append(
                f"The intervals for “{value.model.name}” come from {counted(len(value), 'model')} retrained on "
                "resampled texts (Antoniak and Mimno 2018)."
            )
        elif isinstance(value, Options):
            values = value.to_dict()
            methods["materials"] += [_encoder(values["encoder"])] if values.get("encoder") else []
            layout = values.get("layout") or values.get("method")
            if layout == "umap":
                methods["software"].append(
                    f"UMAP layouts came from {_versions('umap-learn')}, with exact neighbours by cosine, a start from "
                    "principal components, its Adam optimiser and negative samples from all points."
                )
            elif layout == "tsne":
                methods["software"].append(f"t-SNE layouts came from {_versions('openTSNE') or 'openTSNE'}.")
    named = [f"the model{'s' if len(set(models)) > 1 else ''} {joined(sorted(models))}"] if models else []
    methods["sources"] += [f"came from {joined([*corpora, *named])}."] if corpora or models else []
    return methods


def describe_inputs(call: Call) -> list[str]:
    """The word lists in full, since scores depend on them, and the files that were read."""
    lines = []
    for name, value in _arguments(_underlying(call)).items():
        values = list(value) if isinstance(value, list | tuple) else [value] * isinstance(value, Path)
        if values and name != "names" and all(isinstance(each, str) for each in _flattened(values)):
            heading = f"List {name.upper()}" if len(name) == 1 else name.replace("_", " ").capitalize()
            lines.append(f"{heading}: {written(values, _MOST_WORDS)}.")
        for path in (each for each in values if isinstance(each, Path) and each.is_file()):
            with path.open("rb") as file:
                lines.append(f"File: {path.name} (SHA-256 {hashlib.file_digest(file, 'sha256').hexdigest()[:16]}).")
    return lines


def _settings(procedure: Procedure, arguments: Given, given: Given) -> list[str]:
    """Sentences without their subject."""
    phrases, sentences = list[str](), list[str]()
    for options in (each for each in _flattened(arguments) if isinstance(each, Options)):
        values = options.to_dict()
        if isinstance(options, TokeniserOptions):
            sentences.append(f"treated the text {_tokenising(options)}.")
        elif isinstance(options, Settings):
            values["dependencies"] &= "corpus" in arguments and is_parsed(arguments["corpus"])
            sentences.append(f"planned a model to be made {_training(values)}.")
        else:
            idle = set(procedure.idle(given))
            phrases += options.phrases_for({key: values[key] for key in values.keys() - idle})
    if given.get("sorting"):
        phrases.append("senses that were named and corrected by hand")
    if isinstance(senses := given.get("senses"), dict):
        phrases.append("only the uses sorted as " + joined([f"“{name}”" for name in senses]))
    if procedure.period_models and (settings := procedure.period_models(given)):
        sentences.append(f"had a model of each period, made {_training(settings.to_dict())}.")
    return [f"used {joined(phrases)}."] * bool(phrases) + sentences


def _of_periods(arguments: Given, result: Result) -> bool:
    """False where the texts were divided into groups that do not follow one another."""
    if isinstance(groups := arguments.get("groups"), GroupOptions) and not hasattr(result, "ordered"):
        return groups.by not in arguments["corpus"].metadata or is_ordered(arguments["corpus"], groups)
    return getattr(result, "ordered", True)


def _reworded(sentence: str, of_periods: bool) -> str:
    """Analyses speak of periods, and serve groups too. Quoted names stay as they are."""
    pieces = re.split("(“.*?”)", sentence)
    own = (each.replace("'", "’") for each in pieces[::2])
    pieces[::2] = [each if of_periods else re.sub(r"\bperiod(?=s?\b)", "group", each) for each in own]
    return "".join(pieces)


def _arguments(call: Call) -> dict[str, Any]:
    return inspect.signature(call.function).bind_partial(*call.args, **call.kwargs).arguments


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


def _with(phrases: list[str]) -> str:
    return f", with {joined(phrases)}" if phrases else ""


def _versions(*libraries: str) -> str:
    found = []
    for name in libraries:
        with suppress(metadata.PackageNotFoundError):  # kept vectors open without the encoder's libraries
            found.append(f"{name} {metadata.version(name)}")
    return joined(found)


def _sets(result: Result) -> list[str]:
    scores = [result.score] if hasattr(result, "score") else getattr(result, "scores", ())
    names = [each.source.name for each in scores if hasattr(each, "source")]
    names = names or (list(result.table["set"]) if "set" in result.table.names else [])
    sets = [f"“{name}”{citation(name, SET_SOURCES)}" for name in dict.fromkeys(names)]
    return [f"The evaluation used {joined(sets)}."] if sets else []


def _encoder(name: str) -> str:
    folder = Path(name)
    elmo = folder.is_dir() and any(folder.glob("*.hdf5"))
    cited = citation(f"ELMo ({folder.name})" if elmo else folder.name, ENCODER_SOURCES)
    libraries = "" if elmo else _versions("transformers", "torch")
    return (
        f"Contextual vectors came from “{folder.name if folder.is_absolute() else name}”{cited}"
        f"{f', run with {libraries}' if libraries else ''}."
    )


def _training(settings: Mapping[str, Any]) -> str:
    automatic = ["other settings chosen for the amount of text"] * (settings.get("dim") is None)
    return f"by {DESCRIPTIONS[settings['algorithm']]}{_with(Settings.phrases_for(settings) + automatic)}"


def _tokenising(options: TokeniserOptions) -> str:
    idle = {} if options.language in ("ar", "fa", "he", "ku", "ur", "und") else {"vowel_marks": None}
    phrases = TokeniserOptions.phrases_for(options.to_dict() | idle)
    return f"as {NAMES.get(options.language, 'English')}: {joined(phrases)}"


def _corpus(facts: Mapping[str, Any], options: TokeniserOptions) -> str:
    return (
        f"The corpus “{facts['name']}” has {counted(facts['tokens'], 'token')} in "
        f"{counted(facts['documents'], 'document')} (hash {facts['hash']}). The text was treated "
        f"{_tokenising(options)}."
    ) + "".join(f" It was annotated by {tagger}." for tagger in facts.get("taggers", ()))


def _model(model: Embedding) -> list[str]:
    facts, steps = model.provenance, model.provenance.get("derived", ())
    # A debiased copy has its original's size and training, which are then stated once.
    original = steps[0]["source"] if [step["step"] for step in steps] == [HARD] else None
    subject, size = f"The model “{original or model.name}”", counted(len(model), "word")
    if "corpus" in facts and facts.get("settings", {}).get("algorithm") in DESCRIPTIONS:
        sentences = [
            f"{subject} ({size}) was trained on “{facts['corpus']['name']}” in wvexplorer {facts['version']} "
            f"{_training(facts['settings'])}."
        ]
    elif ngrams := facts.get("ngrams"):
        sampled = ", sampled down to the size of the smallest period," if ngrams["options"]["equal_size"] else ""
        sentences = [
            f"{subject} ({size}) was trained on the untagged {ngrams['order']}-grams of {ngrams['period']} in "
            f"{counted(ngrams['files'], 'file')} of the Google Books n-grams, version {ngrams['version']} "
            f"(Michel et al. 2011){sampled} in wvexplorer {facts['version']} {_training(facts['settings'])}."
        ]
    else:
        source = facts.get("source", {})
        stated = "; ".join(text.format(source[name]) for name, text in _FILE_FACTS.items() if source.get(name))
        origin = f"read from the file {source['name']} ({stated})" if "name" in source else "made elsewhere"
        sentences = [f"{subject} ({size}, {model.dim} dimensions) was {origin}."]
    if model.partial:
        sentences.append(f"The training of “{model.name}” was stopped before its end.")
    return [*sentences, *(f"“{model.name}” {_derivation(step)}." for step in steps)]


def _derivation(step: Mapping[str, Any]) -> str:
    source = f" from “{step['source']}”" if step.get("source") else ""
    if step["step"] == HARD:
        lists = [f"the direction defined by the pairs {written(step['pairs'])}"]
        lists += [f"{counted(len(step['equalise']), 'pair')} equalised"] if step["equalise"] else []
        lists += [f"{counted(len(step['keep']), 'word')} left unchanged"] if step["keep"] else []
        return f"was derived{source} by hard debiasing (Bolukbasi et al. 2016){_with(lists)}"
    if step["step"] == SWAPPED:
        return f"was trained with paired words exchanged in a random half of the sentences ({written(step['swapped'])})"
    if step["step"] == "first words":
        return f"was cut to its first {counted(step['words'], 'word')}"
    return f"was derived{source} by {step['step']}"
