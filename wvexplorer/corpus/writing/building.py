"""Build a store from documents."""

import dataclasses
import json
import shutil
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from wvexplorer.base.errors import UserError
from wvexplorer.base.progress import Progress
from wvexplorer.corpus import passes
from wvexplorer.corpus.document import Account, Document, Sentence
from wvexplorer.corpus.extent import Extent
from wvexplorer.corpus.readers.wrapping import unwrapped, wrap_width
from wvexplorer.corpus.store import BREAK, VERSION, Store, write_manifest
from wvexplorer.corpus.tokenise.detect_language import with_language
from wvexplorer.corpus.tokenise.lexicon import Lexicon, make_lexicon
from wvexplorer.corpus.tokenise.tokeniser import TokeniserOptions
from wvexplorer.corpus.writing.arcs import stored_parse
from wvexplorer.corpus.writing.scratch import Scratch


@dataclasses.dataclass(frozen=True)
class Origin:
    """What a store records of its import. The account may fill up while the documents are read."""

    name: str
    options: TokeniserOptions
    read_options: Mapping[str, Any] = dataclasses.field(default_factory=dict)
    account: Account = dataclasses.field(default_factory=Account)


def build(documents: Iterable[Document], origin: Origin, progress: Progress, folder: str | Path | None = None) -> Store:
    """Build into an empty or new folder, or else a scratch one. A failure leaves nothing behind."""
    scratch = Scratch()
    target = Path(folder or scratch.folder).resolve()
    existed = target.exists()
    if existed and any(target.iterdir()):
        raise UserError(f"The folder “{target}” is not empty; choose an empty one for the corpus.")
    target.mkdir(parents=True, exist_ok=True)
    try:
        return _fill(target, documents, origin, progress, None if folder else scratch)
    except BaseException:
        shutil.rmtree(target, ignore_errors=True)
        if existed and folder:
            target.mkdir(exist_ok=True)
        raise


def _write_tokens(folder: Path, documents: Iterable[Document], origin: Origin, progress: Progress) -> dict[str, Any]:
    from wvexplorer.corpus.writing.writer import Writer

    writer = Writer(folder, origin.options, progress)
    writer.write(documents)
    if not writer.n_tokens:
        raise no_words(origin.name)
    writer.digest.update(repr(origin.options.splitting).encode())
    content = writer.digest.hexdigest()
    writer.digest.update(json.dumps(origin.options.to_dict()).encode())
    return {"content": content, "id": writer.digest.hexdigest()[:24], "gaps": writer.n_gaps}


def _fill(
    folder: Path, documents: Iterable[Document], origin: Origin, progress: Progress, scratch: Scratch | None
) -> Store:
    documents, options = with_language(documents, origin.options, origin.account)
    origin = dataclasses.replace(origin, options=options)
    manifest = {
        "version": VERSION,
        **_write_tokens(folder, documents, origin, progress),
        "name": origin.name,
        "options": origin.options.to_dict(),
        "read_options": dict(origin.read_options),
        "account": {key: getattr(origin.account, key) for key in ("read", "skipped", "notes")},
    }
    return finish(folder, manifest, progress, scratch)


def finish(
    folder: Path, manifest: dict[str, Any], progress: Progress, scratch: Scratch | None, lexicon: Lexicon | None = None
) -> Store:
    """Add the words and their counts to a folder that holds the text and tokens, and then the manifest."""
    store = Store(folder, manifest | {"sizes": _sizes(folder)})
    lexicon = lexicon or make_lexicon(store, TokeniserOptions.pick(manifest["options"]), progress, folder)
    progress.stage("Counting the words", len(store.tokens.array))
    tally = passes.tally(lexicon, Extent.whole(store), progress)
    if not tally.lengths.any():
        raise no_words(manifest["name"])
    lexicon.save(folder)
    np.save(folder / "type_counts.npy", tally.types)
    np.save(folder / "document_lengths.npy", tally.lengths)
    write_manifest(folder, manifest | {"sizes": _sizes(folder)})
    return Store.open(folder, scratch)


def _sizes(folder: Path) -> dict[str, int]:
    files = sorted(folder.glob("[!.]*"))  # on some drives macOS puts a hidden file beside each, which comes and goes
    return {file.name: file.stat().st_size for file in files}


def no_words(name: str) -> UserError:
    return UserError(f"“{name}” has no words under these settings; choose other texts or drop fewer tokens.")


def stored_text(store: Store, start: int, end: int, step: int = 1 << 20) -> Iterator[str]:
    """The text between two bytes, in pieces that end at white space."""
    while start < end:
        stops = (store.text.bytes.find(space, start + step, end) for space in (b" ", b"\n"))
        stop = next((stop + 1 for stop in stops if stop >= 0), end)
        yield store.read(start, stop)
        store.text.release()
        start = stop


def rejoined(pieces: Iterator[str], line_breaks: str) -> Iterator[str]:
    """Text whose lines were kept because it counted as tokenised, as it would have been read otherwise."""
    first = next(pieces, "")
    width = wrap_width(first) if line_breaks == "auto" else 0 if line_breaks == "join" else None
    return chain([first], pieces) if width is None else unwrapped(chain([first], pieces), width)


def stored_sentences(store: Store, types: list[list[str]], start: int, end: int) -> Iterator[Sentence]:
    """The sentences between two positions, as their source gave them. `types` holds the forms, lemmas and tags."""
    tokens = store.tokens.array[start:end]
    spaces = np.append(np.diff(store.offsets(np.arange(start, end))) > store.lengths[tokens[:-1]], True)
    first = 0
    for stop in [*np.flatnonzero(tokens == BREAK).tolist(), len(tokens)]:
        forms, lemmas, tags = ([column[token] for token in tokens[first:stop]] if column else [] for column in types)
        parse = stored_parse(store, start + first, start + stop)
        yield Sentence(forms, lemmas, tags, spaces[first:stop].tolist(), *parse)
        first = stop + 1
