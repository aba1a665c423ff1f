"""Make a corpus from files or strings, or preview what the options do to them."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from wvexplorer.base.errors import UserError
from wvexplorer.base.options import Options
from wvexplorer.base.progress import Progress
from wvexplorer.base.spelling import near_spellings
from wvexplorer.base.table import Column, Result, Table
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.document import Document
from wvexplorer.corpus.importing.read_options import FORMATS, ReadOptions
from wvexplorer.corpus.store import BREAK
from wvexplorer.corpus.tokenise.lexicon import check_tags
from wvexplorer.corpus.tokenise.tokeniser import TokeniserOptions, tokenise, words_of
from wvexplorer.corpus.writing.building import Origin, build

Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]
PREVIEW_CHARACTERS = 6000
PREVIEW_SENTENCES = 40
_PREVIEW_TOKENS = 120  # of one sentence
_SPOKEN = {
    **FORMATS,
    "text": "plain text",
    "table": "a table",
    "json": "JSON",
    "xml": "XML",
    "word": "a Word document",
    "vertical": "a vertical file",
    "tagged": "tagged text",
    "numbered": "numbered lines",
    "wikipedia": "a Wikipedia extract",
    "subtitles": "subtitles",
}


@dataclass(frozen=True, eq=False, kw_only=True)
class Preview(Result):
    format: str  # of the first file
    encoding: str  # empty where the format has none to choose


@dataclass(frozen=True)
class Trial:
    name: str  # that the corpus would have
    columns: list[str]  # of the tables that were met
    preview: Preview | None = None
    problem: str = ""


def _check_names(options: Mapping[str, Any], *kinds: type[Options]) -> None:
    known = [field.name for kind in kinds for field in fields(kind)]
    for name in options.keys() - known:
        raise UserError(f"There is no setting called “{name}”; try {', '.join(near_spellings(name, known) or known)}.")


def _reading(
    paths: Paths, name: str | None, progress: Progress, options: dict[str, Any], whole: bool = True
) -> tuple[Iterator[Document], Origin]:
    from wvexplorer.base.io.archives import without_packing
    from wvexplorer.corpus.importing.sources import read_documents

    _check_names(options, TokeniserOptions, ReadOptions)
    options = {key: os.fspath(value) if isinstance(value, os.PathLike) else value for key, value in options.items()}
    tokeniser, reading = TokeniserOptions.pick(options), ReadOptions.pick(options)
    named = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
    if "" in named:  # which would be taken for the current folder
        raise UserError("The name of the texts is empty; give a file, a folder or an archive.")
    places = [Path(path).expanduser() for path in named]
    if places and not name:
        first = Path(os.path.abspath(places[0]))
        name = first.name if first.is_dir() else Path(without_packing(first.name)).stem
        name += f" and {len(places) - 1:,} more" if len(places) > 1 else ""
    origin = Origin(name or "Texts", tokeniser, reading.to_dict())
    keep_lines = tokeniser.tokeniser == "whitespace"
    return read_documents(places, reading, origin.account, progress, keep_lines=keep_lines, whole=whole), origin


def load_corpus(
    paths: Paths,
    *,
    name: str | None = None,
    progress: Progress | None = None,
    folder: str | Path | None = None,
    **options: Any,
) -> Corpus:
    """Read files, folders or archives. `options` are the fields of `TokeniserOptions` and `ReadOptions`.

    The corpus is built in `folder`, for `Corpus.open`, or else in a scratch folder that lasts while it is in use.
    """
    progress = progress or Progress()
    return Corpus.of(build(*_reading(paths, name, progress, options), progress, folder))


def corpus_from_texts(
    texts: Mapping[str, str] | Iterable[str],
    metadata: Mapping[str, Sequence[Any]] | None = None,
    *,
    name: str = "Texts",
    progress: Progress | None = None,
    **options: Any,
) -> Corpus:
    """A document a string, in which each line break ends a sentence. `metadata` maps columns to their values."""
    _check_names(options, TokeniserOptions)
    if not isinstance(texts, Mapping):
        texts = {f"text {i}": text for i, text in enumerate([texts] if isinstance(texts, str) else texts, 1)}
    for key, text in texts.items():
        if not isinstance(text, str):
            raise UserError(f"“{key}” is not text; give one string for each document.")
    columns = {
        column: list(map(_plain, values)) for column, values in dict(() if metadata is None else metadata).items()
    }
    for column, values in columns.items():
        if len(values) != len(texts):
            raise UserError(f"“{column}” has {len(values):,} values for {len(texts):,} texts; give one for each.")
    documents = (
        Document(str(key), [text], metadata={column: values[i] for column, values in columns.items()})
        for i, (key, text) in enumerate(texts.items())
    )
    return Corpus.of(build(documents, Origin(name, TokeniserOptions.pick(options)), progress or Progress()))


def _plain(value: Any) -> Any:
    value = value.item() if isinstance(value, np.generic) else value
    return None if isinstance(value, float) and np.isnan(value) else value


def preview(paths: Paths, *, progress: Progress | None = None, **options: Any) -> Preview:
    """The first sentences as written, beside the words that they give. Only the start of the texts is read."""
    progress = progress or Progress()
    return _preview(*_reading(paths, None, progress, options, False), progress)


def try_options(paths: Paths, *, progress: Progress, **options: Any) -> Trial:
    """A preview or the reason for none, and either way what there is to choose from."""
    documents, origin = _reading(paths, None, progress, options, False)
    try:
        return Trial(origin.name, origin.account.columns, _preview(documents, origin, progress))
    except UserError as error:
        return Trial(origin.name, origin.account.columns, problem=str(error))


def _preview(documents: Iterator[Document], origin: Origin, progress: Progress) -> Preview:
    corpus = Corpus.of(build(_beginning(documents), origin, progress))
    table = first_sentences(corpus, corpus.options)
    file, kind, encoding = next(entry for entry in origin.account.read if entry[1] != "metadata")
    notes = [*origin.account.notes, *(f"Skipped “{file}”: it {why}." for file, why in origin.account.skipped[:5])]
    if origin.options.phrases:
        notes.append("Phrases are found in the whole corpus, so few of them show here.")
    first, space, rest = kind.partition(" ")
    summary = f"“{file}” is read as {_SPOKEN.get(first, first)}{space}{rest}"
    summary += f", in the encoding {encoding}." if encoding else "."
    return Preview(title="Preview", table=table, summary=summary, notes=tuple(notes), format=kind, encoding=encoding)


def _beginning(documents: Iterator[Document]) -> Iterator[Document]:
    left = PREVIEW_CHARACTERS
    for document in documents:
        parts: list[Any] = []
        for part in document.text if document.sentences is None else document.sentences:
            parts.append(part[: left + 1000] if isinstance(part, str) else part)
            left -= len(part) if isinstance(part, str) else 5 * len(part.forms)
            if left <= 0:
                break
        yield Document(document.name, parts) if document.sentences is None else Document(document.name, (), parts)
        left -= 100
        if left <= 0:
            return


def first_sentences(corpus: Corpus, options: TokeniserOptions) -> Table:
    """As written, and as the words that these options make of them. Only the corpus's own options join phrases."""
    tokens, store, same = corpus.lexicon.tokens.array, corpus.store, options == corpus.options
    annotation = [store.lines(name) if options.unit != "form" else [] for name in ("lemmas.txt", "tags.txt")]
    check_tags(options, annotation[1])
    names, written, made = [], [], []
    for document, start, last, more in islice(_sentences(corpus), PREVIEW_SENTENCES):
        text = store.read(store.offsets(start), store.offsets(last)).strip()
        words: Sequence[str | int]
        if same:
            words = [corpus.words[i] for i in corpus.type_ids[tokens[start:last]] if i >= 0]
        elif options.splitting == corpus.options.splitting or store.presplit[corpus.extent.rows[document]]:
            types, offsets = store.tokens.array[start:last], store.offsets(np.arange(start, last))
            forms = list(map(store.read, offsets, offsets + store.lengths[types]))
            words = words_of(forms, options, *([each[i] for i in types] if each else () for each in annotation))
        else:
            words = tokenise(text, options)
        names.append(corpus.document_name(document))
        written.append(text + more)
        made.append(" · ".join(word for word in words if isinstance(word, str)) + more)
    return Table(Column("document", names), Column("text", written, label="As written"), Column("tokens", made))


def _sentences(corpus: Corpus) -> Iterator[tuple[int, int, int, str]]:
    """The document, start and end of the early sentences, and “ …” where a long one is cut."""
    tokens = corpus.lexicon.tokens.array
    for document, (start, end) in enumerate(zip(corpus.extent.starts, corpus.extent.ends, strict=True)):
        end = min(end - 1, start + PREVIEW_SENTENCES * _PREVIEW_TOKENS)
        for stop in [*(start + np.flatnonzero(tokens[start:end] == BREAK)), end]:
            last = min(stop, start + _PREVIEW_TOKENS)
            if start < stop:
                yield document, start, last, " …" if last < stop else ""
            start = stop + 1
