"""Make a store from stretches of others. Nothing is tokenised again, and nothing outside the stretches is copied."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from wvexplorer.base.compute.arrays import unique
from wvexplorer.base.io.long_json import long_json
from wvexplorer.base.progress import Progress
from wvexplorer.corpus.extent import Extent
from wvexplorer.corpus.store import BREAK, JOINED, Mapped, Store, write_lines
from wvexplorer.corpus.tokenise.lexicon import Lexicon
from wvexplorer.corpus.writing import building
from wvexplorer.corpus.writing.arcs import splice_arcs
from wvexplorer.corpus.writing.scratch import Scratch

Source = tuple[Store, Extent]
_ANNOTATION = ("forms.txt", "lemmas.txt", "tags.txt")


def splice(
    sources: Sequence[Source],
    names: Sequence[str],
    facts: Mapping[str, Any],
    progress: Progress,
    *,
    firsts: np.ndarray | None = None,
    lexicon: Lexicon | None = None,
    shifts: Sequence[int] = (),
) -> Store:
    """The stretches end to end, without metadata. `facts` replace those in the first source's manifest.

    Each stretch is a document, or else `firsts` lists those that begin one. With the `lexicon` of a single source the
    words and phrases stay just as they are. `shifts` are added to the addresses of the second and later sources.
    """
    scratch, first = Scratch(), sources[0][0]
    folder = scratch.folder.resolve()
    progress.stage("Copying the texts", sum(extent.edges[-1] for _, extent in sources))
    numbers = _write_types(folder, sources)
    stretches = _write_tokens(folder, sources, numbers, progress)
    np.save(folder / "documents.npy", stretches if firsts is None else stretches[np.append(firsts, -1)])
    (folder / "documents.json").write_bytes(long_json({"names": list(names), "metadata": {}}))
    splice_arcs(folder, sources)
    _write_addresses(folder, sources, [0, *shifts])
    manifest = {key: value for key, value in first.manifest.items() if key != "checksums"}
    manifest |= {"lineage": first.lineage, **facts}
    digest = hashlib.sha256(json.dumps([manifest["content"], manifest["options"]]).encode())
    for name in ("documents.npy", "documents.json", "addresses.npy"):
        digest.update((folder / name).read_bytes())
    manifest["id"] = digest.hexdigest()[:24]
    carried = lexicon and _carried(folder, lexicon, sources[0][1], numbers[0])
    return building.finish(folder, manifest, progress, scratch, carried)


def _used(tokens: Mapped, extent: Extent, n_types: int) -> np.ndarray:
    used = np.zeros(n_types, bool)
    used[[BREAK, JOINED]] = True
    for _, block in extent.blocks(tokens):
        used[block] = True
    return np.flatnonzero(used)


def _write_types(folder: Path, sources: Sequence[Source]) -> list[np.ndarray]:
    """Returns the new number of each source's types, or -1 for those that its stretches lack."""
    ids: dict[tuple[str, ...], int] = {}
    numbers = []
    for store, extent in sources:
        used = _used(store.tokens, extent, len(store.lengths))[2:].tolist()
        columns = ([lines[i] for i in used] if lines else [""] * len(used) for lines in map(store.lines, _ANNOTATION))
        number = np.full(len(store.lengths), -1, np.int32)
        number[[BREAK, JOINED]] = BREAK, JOINED
        number[used] = [ids.setdefault(key, len(ids) + 2) for key in zip(*columns, strict=True)]
        numbers.append(number)
    lengths = np.zeros(len(ids) + 2, np.int32)
    for (store, _), number in zip(sources, numbers, strict=True):
        lengths[number[number >= 0]] = store.lengths[number >= 0]
    np.save(folder / "lengths.npy", lengths)
    for place, name in enumerate(_ANNOTATION):
        lines = ["", "", *(key[place] for key in ids)]
        write_lines(folder / name, lines if any(lines) else [])
    return numbers


def _write_tokens(folder: Path, sources: Sequence[Source], numbers: list[np.ndarray], progress: Progress) -> np.ndarray:
    """Returns the first token and byte of each stretch, and whether its source gave the tokens; one more row."""
    stretches, batches = [], list[tuple[int, int]]()
    n_tokens = n_bytes = 0
    with ExitStack() as stack:
        names = ("text.bin", "tokens.bin", "starts.bin")
        text, tokens, starts = (stack.enter_context(open(folder / name, "wb")) for name in names)
        for (store, extent), number in zip(sources, numbers, strict=True):
            low, high = store.byte_ranges(extent.rows, extent.starts, extent.ends)
            spans = Extent(extent.rows, low, high + 1, extent.parts)  # of bytes, with one more for a line break
            for place, block in spans.blocks(store.text):
                block = block.copy()
                ends = spans.edges[slice(*np.searchsorted(spans.edges, (place, place + len(block)), "right"))]
                block[ends - place - 1] = ord("\n")
                text.write(block.data)
            moves = n_bytes + spans.edges[:-1] - low
            for place, block in extent.blocks(store.tokens):
                documents, positions = extent.locate(np.arange(place, place + len(block)))
                offsets = store.offsets(positions) + moves[documents]
                batches.append((n_tokens + place, int(offsets[0]) if batches else 0))
                tokens.write(number[block].data)
                starts.write((offsets - batches[-1][1]).astype(np.uint32).data)
                progress.advance(len(block))
            stretches.append([n_tokens + extent.edges[:-1], n_bytes + spans.edges[:-1], store.presplit[extent.rows]])
            n_tokens, n_bytes = n_tokens + int(extent.edges[-1]), n_bytes + int(spans.edges[-1])
    with open(folder / "text.bin", "rb") as written:
        pieces = (written.read(end - start) for (_, start), (_, end) in pairwise(batches))
        characters = np.cumsum([0, *(len(piece.decode()) for piece in pieces)])
    np.save(folder / "batches.npy", np.column_stack([batches, characters]).astype(np.int64))
    return np.vstack([np.hstack(stretches).T, [n_tokens, n_bytes, 0]]).astype(np.int64)


def _write_addresses(folder: Path, sources: Sequence[Source], shifts: Sequence[int]) -> None:
    """A stretch lies within one document, but may span several runs of addresses if that has lost passages."""
    tables, n_tokens = [], 0
    for (store, extent), shift in zip(sources, shifts, strict=True):
        breaks = store.address_runs[:, 0]
        low, high = np.searchsorted(breaks, extent.starts, "right"), np.searchsorted(breaks, extent.ends)
        inner = [extent.edges[i] + breaks[low[i] : high[i]] - extent.starts[i] for i in np.flatnonzero(low < high)]
        places = unique(np.concatenate([extent.edges, *inner]))[:-1]
        tables.append([n_tokens + places, store.addresses(extent.locate(places)[1]) + shift - (n_tokens + places)])
        n_tokens += int(extent.edges[-1])
    table = np.hstack(tables).T.astype(np.int64)
    np.save(folder / "addresses.npy", table[np.append(True, np.diff(table[:, 1]) != 0)])


def _carried(folder: Path, lexicon: Lexicon, extent: Extent, number: np.ndarray) -> Lexicon:
    """The part of a lexicon that the stretches use. The types of phrases follow those of the store."""
    used = _used(lexicon.tokens, extent, len(lexicon.mapping))
    phrases = used[used >= len(number)]
    number = np.append(number, np.full(len(lexicon.mapping) - len(number), -1, np.int32))
    number[phrases] = number.max() + 1 + np.arange(len(phrases))
    mapping = np.empty(number.max() + 1, np.int32)
    mapping[number[number >= 0]] = lexicon.mapping[number >= 0]
    terms, mapping[mapping >= 0] = np.unique(mapping[mapping >= 0], return_inverse=True)
    spellings = list(map(lexicon.spellings().__getitem__, terms.tolist()))
    path = folder / ("phrases.bin" if lexicon.options.phrases else "tokens.bin")
    if lexicon.options.phrases:
        with open(path, "wb") as file:
            file.writelines(number[block].data for _, block in extent.blocks(lexicon.tokens))
    return Lexicon(lexicon.options, Mapped(path, np.int32), mapping, lambda: spellings)
